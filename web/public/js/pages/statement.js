// The statement: one row for each stake or other event, with its ledger lines underneath.

import { h } from "../lib/dom.js";
import { dateTime, money, t, translates } from "../lib/i18n.js";
import { needMessages, needStyles } from "../lib/parts.js";
import { client } from "../net/session.js";
import { nameOf } from "../table/words.js";
import { gain, link, list } from "../ui/widgets.js";

needMessages("statement", "point");
needStyles("/css/statement.css");

/** What a game by the point came to, before its limit. @param {number | undefined} n @param {number} pointValue */
export const pointsText = (n, pointValue) => `${t("points", { n })} × ${money(pointValue)}`;

/** A move to or from a seamless wallet, which is no gain or loss. @param {StatementLine} line */
const isTransfer = ({ cause }) => cause.startsWith("casino");

/** @param {StatementLine} line */
const causeText = ({ cause }) => (translates(`cause.${cause}`) ? t(`cause.${cause}`) : cause);

/** Lines that belong together, each group newest first. @param {StatementLine[]} lines newest first */
function grouped(lines) {
	const byNumber = new Map(lines.map((line) => [line.number, line]));
	/** A debit comes just before the stake that it pays, and a credit falls due just after what earned it.
	 * @param {StatementLine} line @returns {unknown} */
	function keyOf(line) {
		const isDue = (/** @type {StatementLine} */ it) =>
			it.cause === "casino_credit_due" && it.subject_id === line.subject_id;
		const owner =
			line.cause === "casino_credit" && !line.grounds
				? lines.find(isDue)
				: line.cause !== "casino_credit" &&
					isTransfer(line) &&
					byNumber.get(line.number + (line.cause === "casino_debit" ? 1 : -1));
		return owner ? keyOf(owner) : (line.hold_id ?? line.number);
	}
	/** @type {Map<unknown, StatementLine[]>} */
	const groups = new Map();
	for (const line of lines) {
		const key = keyOf(line);
		groups.set(key, [...(groups.get(key) ?? []), line]);
	}
	return groups;
}

/** @param {StatementLine} line */
function lineView(line) {
	const { at, available, pending, available_after } = line;
	const amount = isTransfer(line) ? money(Math.abs(available || pending)) : money(available, available !== 0);
	// A seamless wallet's balance is the casino's to know.
	const balance =
		!("pending" in client.me.wallet) && ` · ${t("statement.balance", { amount: money(available_after) })}`;
	return h("div.line", h("span", causeText(line), h("small", dateTime(at), balance)), h("span", amount));
}

/** How what came back from a match was worked out, if anything did. @param {StatementLine} line */
function payoutText({ cause, available, held, fee, point_value }) {
	if (cause === "match_lost") return available > 0 && t("per_point.returned", { rest: money(available) });
	if (cause !== "match_won") return false;
	const amount = available + held + 2 * fee;
	const figures = { amount: money(amount), pot: money(amount - held), fees: money(2 * fee), payout: money(available) };
	return t(point_value ? "per_point.paid" : "statement.pot", figures);
}

/** @param {[unknown, StatementLine[]]} group */
function row([key, lines]) {
	const head = lines.find((line) => !isTransfer(line)) ?? lines[0];
	const { cause, subject_id, opponent, available, held, fee, grounds, note, points, point_value } = head;
	const payout = payoutText(head);
	const isMatch = cause.startsWith("match_");
	const page = isMatch ? "replay" : /^(tournament|buy)_/.test(cause) && "tournament";
	const facts = [
		dateTime(head.at),
		held < 0 && `${t(page === "tournament" ? "buy_in" : "stake")} ${money(-held)}`,
		!!points && point_value && pointsText(points, point_value),
		fee > 0 && (isMatch ? t("statement.fees", { fee: money(fee) }) : `${t("fee")} ${money(fee)}`),
		grounds && t(`grounds.${grounds}`),
		note
	];
	let figure = [gain(available + held), held < 0 && h("small", t("statement.net"))];
	if (held > 0) figure = [h("b", money(held)), h("small", t("wallet.held"))];
	if (isTransfer(head)) figure = [h("small", money(Math.abs(available || head.pending)))];
	const title = [causeText(head), opponent && [" · ", h("bdi", nameOf(opponent))]];
	return h(
		"li",
		{ key },
		h(
			"details.entry",
			h(
				"summary",
				h("b", title),
				h("span.figure", figure),
				h(
					"small.about",
					facts.map((fact) => fact && h("span", fact))
				)
			),
			lines.toReversed().map(lineView),
			payout && h("p.note", payout),
			page && link(t(page), `${page}/${subject_id}`, "button")
		)
	);
}

/** @param {StatementLine[]} lines */
export const statementView = (lines) => list([...grouped(lines)].map(row), "nothing_yet");
