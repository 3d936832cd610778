// The Reports tab: turnover and fees, day by day.

import { h } from "../lib/dom.js";
import { DAY_MS, date, money, t } from "../lib/i18n.js";
import { client, connection, send } from "../net/session.js";
import { SeriesChart } from "../ui/chart.js";
import { field, form } from "../ui/fields.js";
import { button, card, download, facts, grid } from "../ui/widgets.js";

/** @typedef {Results["operator.report"]["days"][number]} Day */

/** A day of the room's, which may not be this device's, written as 2027-01-09. @param {number} days */
export const daysAgo = (days) =>
	new Date(connection.now() - days * DAY_MS).toLocaleDateString("sv-SE", { timeZone: client.room.time_zone });

/** @param {Day} day */
const turnover = ({ takings }) => takings.cash_turnover + takings.tournament_turnover;
/** @param {Day} day */
const fees = ({ takings }) => takings.cash_fees + takings.tournament_fees;
/** @param {Day} day */
const dayText = ({ day }) => date(Date.parse(`${day}T12:00`));

/** @param {Day[]} days */
export function totalsView(days) {
	/** @param {(day: Day) => number} figure */
	const sum = (figure) => days.reduce((total, day) => total + figure(day), 0);
	return facts({
		"op.matches": sum(({ takings }) => takings.matches),
		"nav.tournaments": sum(({ takings }) => takings.tournaments),
		"op.turnover": money(sum(turnover)),
		"op.fees": money(sum(fees)),
		"op.guarantees": money(sum(({ takings }) => takings.guarantees_paid)),
		"op.adjustments": money(sum(({ takings }) => takings.adjustments))
	});
}

/** @type {Page} */
export async function reports() {
	const range = { first_day: daysAgo(6), last_day: daysAgo(0) };
	let report = await send("operator.report", range);
	const chart = new SeriesChart(money);
	const load = async () => {
		report = await send("operator.report", range);
	};
	/** For the dates in the form, even if they have been changed and not yet shown. */
	async function save() {
		await load();
		download(`gammonhall-report-${report.days[0].day}-to-${report.days.at(-1)?.day}.csv`, report.csv);
	}
	const dateFields = () => Object.keys(range).map((name) => field(t(`op.${name}`), range, name, { type: "date" }));
	return () => [
		card(null, h("div.inline", form(range, "op.show", load, dateFields())), button(`${t("download")} CSV`, save)),
		card(t("op.totals"), totalsView(report.days)),
		card(
			t("op.turnover"),
			report.days.length > 1 &&
				chart.view(
					t("op.turnover"),
					report.days.map((day) => ({ value: turnover(day), label: dayText(day) }))
				),
			grid(report.days, {
				"op.day": dayText,
				"op.turnover": (day) => money(turnover(day)),
				"op.fees": (day) => money(fees(day))
			})
		)
	];
}
