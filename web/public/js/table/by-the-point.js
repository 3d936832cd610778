// What the table says about the money in a game by the point. It is fetched only for such a game.

import { amountFor, pointsForLeaving } from "../client/by-the-point.js";
import { h } from "../lib/dom.js";
import { money, t } from "../lib/i18n.js";
import { needMessages } from "../lib/parts.js";
import { note } from "../ui/widgets.js";
import { resignedPoints } from "./giving-up.js";

needMessages("point");

/** @param {MatchView} view @param {number} points */
export const costText = (view, points) => money(amountFor(view, points));

/** @param {MatchView} view */
const terms = ({ settings, stake }) => ({ value: money(Number(settings.point_value)), limit: money(stake) });

/** @param {MatchView} view */
export const termsNote = (view) => note(t("per_point.stakes", terms(view)));

/** What a single game is worth at the present cube. Short, to share a phone's toolbar. @param {MatchView} view */
export const worthView = (view) => [
	!view.result && h("b", t("per_point.worth", { amount: costText(view, view.cube.value) })),
	h("small", t("per_point.limit", terms(view)))
];

/** What each answer to a double, a beaver or a resignation means in money. @param {MatchView} view */
export function offerText(view) {
	if (view.offer) return t("per_point.resigned", { amount: costText(view, resignedPoints(view, view.offer.level)) });
	const dropped = pointsForLeaving(view, Number(view.to_act));
	return t("per_point.take_or_drop", { take: costText(view, 2 * dropped), drop: costText(view, dropped) });
}

/** @param {MatchView} view @param {number} [points] those of a drop or a forfeit, unless given */
export function lossText(view, points = pointsForLeaving(view, Number(view.you))) {
	const amount = amountFor(view, points);
	const figures = { amount: money(amount), points: t("points", { n: points }), rest: money(view.stake - amount) };
	return t(amount < view.stake ? "per_point.loss" : "per_point.loss_of_limit", figures);
}

/** How the amount came about, and what a loser gets back. @param {MatchView} view @param {ResultView} result */
export function resultNotes(view, { winner, points = 0, amount = 0 }) {
	const isCapped = amount < points * Number(view.settings.point_value);
	const figures = { ...terms(view), points: t("points", { n: points }), amount: money(amount) };
	const isRepaid = view.you === 1 - Number(winner) && amount < view.stake;
	return [
		note(t(isCapped ? "per_point.sum_capped" : "per_point.sum", figures)),
		isRepaid && note(t("per_point.returned", { rest: money(view.stake - amount) }))
	];
}
