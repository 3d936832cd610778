// What a player is shown before any money is taken.

import { h } from "../lib/dom.js";
import { money, percent, t } from "../lib/i18n.js";
import { loadPart } from "../lib/parts.js";
import { sit } from "../net/seats.js";
import { client, requireConnection, session } from "../net/session.js";
import { barrierTexts } from "../net/stakes.js";
import { feeOn, nameOf, payoutOn, termsView } from "../table/words.js";
import { form } from "./fields.js";
import { dialog } from "./popups.js";
import { button, facts, note } from "./widgets.js";

/** @param {SafeguardsView} safeguards */
export const barriers = (safeguards) => Object.values(barrierTexts(safeguards)).map((text) => h("p.problem", text));

/** Only inside a casino's page, which does the rest. */
export const depositButton = () => session.casino && button(t("casino.deposit"), () => session.casino?.post("deposit"));

/** What a stake costs and can win. @param {number} stake @param {number} feeBps @param {number | null} [pointValue] */
export function stakeSummary(stake, feeBps, pointValue) {
	const payout = payoutOn(stake, feeBps);
	/** @type {Record<string, Child>} */
	const figures = pointValue
		? {
				point_value: money(pointValue),
				"by_point.most_lost": money(stake),
				"by_point.most_won": h("b.good", money(payout - stake))
			}
		: { you_stake: money(stake), fee_each: money(feeOn(stake, feeBps)), winner_gets: h("b.good", money(payout)) };
	const fee = percent(feeBps / 10_000, 2);
	return h("div.summary", facts(figures, "figures"), note(t(pointValue ? "by_point.note" : "fee_note", { fee })));
}

/** The form is fetched when it is first wanted. @param {Way} way @param {Player} [opponent] for a challenge */
export async function newGame(way, opponent) {
	requireConnection();
	await (await loadPart(import("../pages/new-game.js"))).newGameDialog(way, opponent);
}

export const mayInvite = () => client.room.challenges && !client.me.operator;

/** Nothing for the player themselves, or for an Incognito player.
 * @param {Player} player @param {string} [kind] @param {Child} [label] */
export function challengeButton(player, kind, label = t("challenge")) {
	const isOther = !!player.player_id && player.player_id !== client.me.player_id;
	const props = { "aria-label": t("challenge"), title: t("challenge") };
	return mayInvite() && isOther && button(label, () => newGame("challenge", player), kind, props);
}

/** Ask before paying, and show any refusal in the same place. Resolves with whether it was paid.
 * @param {string} title a message key @param {{name: string, settings: MatchSettings, costs: () => Child}} terms
 * @param {() => Promise<unknown>} pay */
export function confirmPayment(title, { name, settings, costs }, pay) {
	const model = {};
	return dialog(title, (close) =>
		form(
			model,
			"stake.confirm",
			() => pay().then(() => close(true)),
			// Focus starts here, so that a key held down can't pay.
			h("div", { tabindex: -1, autofocus: true }, h("b", h("bdi", name)), h("div.details", termsView(settings))),
			costs()
		)
	);
}

/** @template {SeatAction} A @param {A} action @param {Commands[A]} fields @param {string} name the opponent's
 * @param {{stake: number, fee_bps: number, settings: MatchSettings, challenged?: Player}} terms */
export const confirmSeat = (action, fields, name, { stake, fee_bps, settings, challenged }) =>
	confirmPayment(
		action === "rematch.offer" ? "rematch" : "stake.join",
		{
			name,
			settings,
			costs: () => [
				stakeSummary(stake, fee_bps, settings.point_value),
				challenged && !challenged.player_id && note(t("challenge.known"))
			]
		},
		() => sit(action, fields, stake)
	);

/** @param {TableView} table @param {string} [invite_code] */
export function confirmJoin(table, invite_code) {
	const fields = { table_id: table.id, point_value: table.settings.point_value, invite_code };
	return confirmSeat("table.join", fields, nameOf(table.host), table);
}
