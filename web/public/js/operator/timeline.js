// A match's timeline: when everything happened, both clocks, and why anybody lost on time.

import { BAR } from "../client/rules.js";
import { h } from "../lib/dom.js";
import { clockTime, date, number, t, translates } from "../lib/i18n.js";
import { needMessages, needStyles } from "../lib/parts.js";
import { client } from "../net/session.js";
import { sentence } from "../table/words.js";
import { button, card, note } from "../ui/widgets.js";

/** @import { TimelineEntry } from "../client/protocol.js" */

needMessages("timeline");
needStyles("/css/timeline.css");

const SHOWN_AT_FIRST = 30;
const ABOUT_THE_CLOCKS = ["outage", "freeze", "restart", "slow_commit", "flag"];
const UNKNOWN = "–";

/** The match whose whole timeline is shown. It is kept here, as a match's file is made afresh every few seconds. */
let unfolded = "";

/** Both languages write it so. @param {number} [at] */
const timeOfDay = (at) => (at ? new Date(at).toLocaleTimeString("en-GB") : UNKNOWN);

/** @param {number} [ms] */
const seconds = (ms = 0) => `${number(ms / 1000, 1)}\u00a0s`;

/** @param {TimelineEntry} entry @param {Player[]} players */
function entryText(entry, players) {
	const { type, seat, game, dice, steps } = entry;
	if (!translates(`timeline.${type}`)) return sentence(entry, players);
	return t(`timeline.${type}`, {
		game,
		name: players[Number(seat)].name,
		dice: dice?.join("-"),
		steps: steps?.map(([from, to]) => `${from === BAR ? "bar" : from}/${to || "off"}`).join(" "),
		forgiven: seconds(entry.forgiven_ms)
	});
}

/** @param {TimelineEntry[]} entries @param {Player[]} players */
function lossOnTime(entries, players) {
	const flag = entries.find(({ type }) => type === "flag");
	if (!flag?.at) return null;
	const { at, seat, had_move_ms = 0, had_bank_ms = 0 } = flag;
	const forgivenMs = entries.reduce((sum, { forgiven_ms = 0 }) => sum + forgiven_ms, 0);
	const sentences = [
		t("timeline.lost.how", {
			started: timeOfDay(at - had_move_ms - had_bank_ms),
			move: seconds(had_move_ms),
			bank: seconds(had_bank_ms),
			ended: timeOfDay(at)
		}),
		forgivenMs ? t("timeline.lost.forgiven", { forgiven: seconds(forgivenMs) }) : t("timeline.lost.unforgiven")
	];
	return h("p.verdict", h("b", t("timeline.lost", { name: players[Number(seat)].name })), ` ${sentences.join(" ")}`);
}

/** @param {TimelineEntry[]} entries @param {Player[]} players */
function table(entries, players) {
	const headings = [t("timeline.time"), t("timeline.what"), ...players.map(({ name }) => h("bdi", name))];
	/** @param {TimelineEntry} entry */
	const row = (entry) =>
		h(
			ABOUT_THE_CLOCKS.includes(entry.type) ? "tr.clocks" : "tr",
			h("td", timeOfDay(entry.at)),
			h("td", entryText(entry, players)),
			entry.bank_ms.map((ms) => h("td", ms === null ? UNKNOWN : clockTime(ms)))
		);
	const heading = headings.map((label) => h("th", { scope: "col" }, label));
	return h("table.timeline", h("thead", h("tr", heading)), h("tbody", entries.map(row)));
}

/** @param {MatchView} match @returns {Promise<() => Child>} */
export async function timelineCard({ id, players }) {
	const entries = await client.all("operator.timeline", "entries", { match_id: id });
	const firstAt = entries.find(({ at }) => at)?.at;
	const unfold = () => {
		unfolded = id;
	};
	return () => {
		const hidden = unfolded === id ? 0 : Math.max(0, entries.length - SHOWN_AT_FIRST);
		return (
			entries.length > 0 &&
			card(
				t("timeline"),
				lossOnTime(entries, players),
				firstAt && note(t("timeline.about", { date: date(firstAt) })),
				!entries[0].at && note(t("timeline.untimed")),
				hidden > 0 && h("div.row", button(t("timeline.earlier", { n: hidden }), unfold)),
				table(entries.slice(hidden), players)
			)
		);
	};
}
