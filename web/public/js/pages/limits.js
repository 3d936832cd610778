import { h } from "../lib/dom.js";
import { dateTime, duration, money, moneyInput, t } from "../lib/i18n.js";
import { needMessages } from "../lib/parts.js";
import { send } from "../net/session.js";
import { leftUnder } from "../net/stakes.js";
import { sittingText } from "../shell/prompts.js";
import { baniIn, form, moneyField, select } from "../ui/fields.js";
import { confirmed, toast } from "../ui/popups.js";
import { barriers } from "../ui/stake.js";
import { card, heading, note } from "../ui/widgets.js";

needMessages("limits");

/** @type {Page} */
export async function limitsPage() {
	let { safeguards } = await send("safeguards.get");
	const amounts = safeguards.limits.map(({ amount }) => ({ amount: amount === null ? "" : moneyInput(amount) }));
	const reminder = { minutes: safeguards.reminder_minutes };
	const timeOut = { hours: 24 };
	const exclusion = { days: 180 };

	/** @param {Promise<{safeguards: SafeguardsView}>} reply */
	async function change(reply) {
		({ safeguards } = await reply);
		toast(t("saved"));
	}

	/** @param {LimitView} limit @param {number} index */
	function limitForm(limit, index) {
		const { period, amount, lost, next_amount, next_at } = limit;
		const draft = amounts[index];
		/** @param {number | null} bani */
		const shown = (bani) => (bani === null ? t("limits.none") : money(bani));
		return h(
			"div.inline",
			form(
				draft,
				"save",
				() =>
					change(send("safeguards.set_limit", { period, amount: draft.amount.trim() ? baniIn(draft.amount) : null })),
				moneyField(t(`limits.${period}`), draft, "amount", { required: false, placeholder: t("limits.none") })
			),
			note([
				t("limits.now", { amount: shown(amount), lost: money(Math.max(0, lost)) }),
				amount !== null && ` ${t("limits.left", { amount: money(leftUnder(limit)) })}`,
				!!next_at && h("b", " ", t("limits.next", { amount: shown(next_amount), time: dateTime(next_at) }))
			])
		);
	}

	/** @param {"time_out" | "exclude"} name @param {any} draft @param {string} unit @param {[number | null, string][]} choices */
	function breakCard(name, draft, unit, choices) {
		const submit = async () => {
			const length = choices.find(([value]) => value === draft[unit])?.[1];
			if (!(await confirmed(`limits.${name}.start`, t("limits.sure", { length })))) return;
			await change(send(`safeguards.${name}`, draft));
			scrollTo(0, 0);
		};
		return card(
			t(`limits.${name}`),
			note(t(`limits.${name}.text`)),
			h("div.inline", form(draft, `limits.${name}.start`, submit, select(t("limits.length"), draft, unit, choices)))
		);
	}

	return () =>
		h(
			"div.narrow",
			heading(t("nav.limits")),
			barriers(safeguards),
			card(t("limits.losses"), note(t("limits.losses.text")), safeguards.limits.map(limitForm)),
			card(
				t("reminder"),
				safeguards.sitting && h("p", sittingText(safeguards.sitting)),
				select(
					t("reminder.every"),
					reminder,
					"minutes",
					[...new Set([15, 30, 60, 120, 240, reminder.minutes])].map((minutes) => [minutes, duration(minutes * 60)]),
					() => change(send("safeguards.set_reminder", reminder))
				)
			),
			breakCard(
				"time_out",
				timeOut,
				"hours",
				[1, 3, 7, 30, 42].map((n) => [n * 24, t("days", { n })])
			),
			breakCard("exclude", exclusion, "days", [
				[180, t("days", { n: 180 })],
				[365, t("years", { n: 1 })],
				[1826, t("years", { n: 5 })],
				[null, t("limits.permanent")]
			])
		);
}
