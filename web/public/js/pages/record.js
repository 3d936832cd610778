// What can be done with a finished match's record: check it, keep it, or report it.

import { verify } from "../client/verify.js";
import { h } from "../lib/dom.js";
import { dateTime, t } from "../lib/i18n.js";
import { needMessages } from "../lib/parts.js";
import { seatedHere } from "../net/seats.js";
import { client, send } from "../net/session.js";
import { field, form, select } from "../ui/fields.js";
import { dialog, toast } from "../ui/popups.js";
import { button, download, facts, note } from "../ui/widgets.js";

needMessages("records", "receipts");

const KEYS_WAIT_MS = 10_000;
const COMPLAINTS = ["engine", "collusion", "stalling", "abuse", "other"];

/** From this page's own address, never from the record. None if they can't be had. */
async function roomKeys() {
	const published = await fetch("/.well-known/jwks.json", { signal: AbortSignal.timeout(KEYS_WAIT_MS) })
		.then((response) => response.json())
		.catch(() => null);
	return Array.isArray(published?.keys) ? published : undefined;
}

/** @param {import("../client/shapes.js").Verdict} verdict */
function aboutReceipts({ receipts = [], signaturesChecked }) {
	if (!receipts.length) return [t("receipt.none")];
	if (!signaturesChecked) return [t("receipt.unchecked")];
	const signed = receipts.map(({ iat, result }) =>
		t(result ? "receipt.final" : "receipt.early", { time: dateTime(iat * 1000) })
	);
	return [...signed, t(receipts.some(({ result }) => result) ? "receipt.checked" : "receipt.no_final")];
}

/** @param {MatchRecord} record */
export async function verifyDialog(record) {
	const { witness } = record;
	const verdict = await verify(client.crypto, record, witness, await roomKeys());
	const { fault, game, event, rolls } = verdict;
	const marked = rolls.filter((roll) => roll.marked).length;
	const passed = () => [
		h("p.verdict.good", h("b", t("verify.passed", { n: rolls.length }))),
		h("p", t("verify.how")),
		witness?.held === false
			? seatedHere.get(record.match_id)
				? h("p.problem", t("verify.replaced"))
				: h("p", t("verify.not_held"))
			: (witness || !verdict.signaturesChecked) && h("p", t(witness ? "verify.witnessed" : "verify.unwitnessed")),
		marked > 0 && witness?.held !== false && h("p", t("verify.marked", { n: marked })),
		record.fairness.late_commitment && h("p", t("verify.late")),
		aboutReceipts(verdict).map((sentence) => h("p", sentence))
	];
	const failed = () => [
		h("p.problem", h("b", t(`fault.${fault}`)), " ", event !== undefined && t("verify.place", { game, event })),
		h("p", t("verify.failed"))
	];
	await dialog("verify", () => [
		fault ? failed() : passed(),
		facts({
			"verify.commitment": h("code", record.fairness.commitment),
			"verify.secret": h("code", record.fairness.secret)
		})
	]);
}

/** @param {MatchRecord} record */
export function downloadDialog(record) {
	const { match_id } = record;
	const name = `gammonhall-${match_id}`;
	const saveMat = async () => download(`${name}.mat`, (await client.all("match.export", "mat", { match_id })).join(""));
	const saveRecord = () => download(`${name}.json`, JSON.stringify(record));
	return dialog("download", () => [
		h("div.choices", button(t("download.mat"), saveMat), button(t("download.record"), saveRecord)),
		note(t("download.text"))
	]);
}

/** @param {string} match_id */
export function reportDialog(match_id) {
	/** @type {{complaint: Commands["match.report"]["complaint"], comment: string}} */
	const draft = { complaint: "other", comment: "" };
	const submit = () => send("match.report", { match_id, ...draft, comment: draft.comment.trim() || null });
	return dialog("report", (close) =>
		form(
			draft,
			"chat.send",
			() => submit().then(() => close(toast(t("report.sent")))),
			select(
				t("report.what"),
				draft,
				"complaint",
				COMPLAINTS.map((name) => [name, t(`complaint.${name}`)])
			),
			field(t("details"), draft, "comment", { maxlength: 200, required: false }),
			note(t("chat.readers"))
		)
	);
}
