import { cubeSeenBy } from "../board/board.js";
import { diceToPlay, seenBy } from "../client/rules.js";
import { prefs } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { money, t } from "../lib/i18n.js";
import { loadPart } from "../lib/parts.js";
import { optionsDialog } from "../ui/fields.js";
import { dialog } from "../ui/popups.js";
import { button, icon, iconButton, tag } from "../ui/widgets.js";
import { actionButtons, statusText } from "./controls.js";
import { giveUp } from "./giving-up.js";
import { onBoardKey } from "./keys.js";
import { chatView, feed, overlay } from "./panels.js";
import { clockView, playerBar } from "./player-bar.js";
import { conventionTags, sentence, versus } from "./words.js";

const LOG_LINES = 60;

/** @param {LiveMatch} live @param {Layout} layout @param {Props} props */
export function tableView(live, { kind, tall, aspect }, props) {
	const { view, near, turn } = live;
	const position = live.replaying
		? seenBy(live.replaying.checkers, near)
		: (turn?.position ?? seenBy(view.checkers, near));
	const roomy = kind === "roomy";
	const buttons = h("div.actions", { class: turn && "moving" }, actionButtons(live));
	const board = live.board.view({
		position,
		tall,
		aspect,
		lastPlay: markedPlay(live),
		label: t(view.you === null ? "board" : "board.keys"),
		dice: shownDice(live),
		cube: shownCube(live),
		input: view.you === null ? undefined : live.input
	});
	const stage = {
		class: prefs.mirrored && "mirrored",
		style: { "--aspect": live.board.shape.width / live.board.shape.height },
		onkeydown: (/** @type {any} */ event) => event.target.matches(".board") && onBoardKey(live, event),
		onpointerdown: () => Reflect.set(live, "armed", undefined)
	};
	return h(
		"section.table",
		{ key: live.id, "data-match": live.id, "data-version": view.version, "aria-label": versus(view.players), ...props },
		seatBar(live, 1, position),
		h("div.stage", stage, board, roomy && buttons, overlay(live)),
		seatBar(live, 0, position),
		h("div.controls", h("p.status", { class: live.myTurn && "mine" }, statusText(live)), !roomy && buttons),
		h(
			"div.side",
			toolbar(live, roomy),
			live.revealDiscarded &&
				h(
					"p.problem",
					{ role: "alert" },
					t("fault.discarded"),
					" ",
					button(t("report"), async () => (await loadPart(import("../pages/record.js"))).reportDialog(live.id))
				),
			roomy && h("div.details", conventionTags(view.settings)),
			roomy && moveList(live),
			roomy && view.you !== null && chatView(live)
		)
	);
}

/** @param {LiveMatch} live */
const moveList = ({ log, view }) =>
	feed(
		t("moves"),
		log.slice(-LOG_LINES).map((entry) => h("p", { "data-type": entry.type }, sentence(entry, view.players)))
	);

/** The opponent's last play in this game, until the player moves a checker. @param {LiveMatch} live */
function markedPlay({ view: { last_play, you }, log, turn, replaying, near }) {
	const inThisGame = log.findLast(({ type }) => type === "play" || type.endsWith("_over"))?.type === "play";
	if (!last_play || !inThisGame || last_play.seat === you || replaying || turn?.moves.length) return;
	return { side: last_play.seat ^ near, steps: last_play.steps };
}

/** @param {LiveMatch} live @param {number} side @param {Position} position */
function seatBar({ view, latest, near, presence }, side, position) {
	const seat = side ^ near;
	const known = !view.result && seat !== view.you && presence?.version;
	return playerBar({
		player: view.players[seat],
		far: side > 0,
		checkers: position[side],
		score: view.score[seat],
		settings: view.settings,
		extra: known
			? presence.connected[seat]
				? h("span.presence.here", t("presence.here"))
				: h("span.presence", t("presence.away"))
			: null,
		clock: clockView(latest, seat)
	});
}

/** The roll being played, or else the last one, faded. @param {LiveMatch} live */
function shownDice({ view, turn, replaying, near }) {
	const roll = replaying?.play ?? view.last_roll;
	const offered = view.phase === "double" || view.phase === "beaver";
	const faded = !replaying && !view.dice;
	// The buttons take the near half of the board when it is this player's turn to roll.
	if (!roll?.dice || offered || view.result || (faded && roll.seat === view.you && view.to_act === view.you)) return;
	return {
		side: Number(roll.seat) ^ near,
		values: diceToPlay(turn?.roll ?? roll.dice.toSorted().reverse()),
		left: turn?.diceLeft,
		key: `${view.game} ${roll.seat} ${roll.dice}`,
		faded
	};
}

/** @param {LiveMatch} live */
function shownCube({ view: { cube, phase, crawford_game, settings }, near }) {
	if (crawford_game || (settings.length === 1 && !settings.point_value)) return;
	const factor = Reflect.get({ double: 2, beaver: 4 }, phase);
	return cubeSeenBy(cube, near, factor && cube.value * factor);
}

/** @param {LiveMatch} live @param {boolean} roomy */
function toolbar(live, roomy) {
	const { stake, game, crawford_game, you, actions } = live.view;
	const spectators = live.presence?.spectators;
	const toggleSound = () => Reflect.set(prefs, "sound", !prefs.sound);
	return h(
		"div.toolbar",
		h(
			"div.details",
			live.byThePoint?.worthView(live.view) ?? [
				h("b", stake ? money(stake) : t("tournament")),
				crawford_game ? tag(t("crawford"), "accent") : h("span", t("game", { n: game }))
			],
			!!spectators &&
				h("span.spectators", { title: t("spectators") }, icon("eye"), h("span.spoken", t("spectators")), spectators)
		),
		!roomy && iconButton("list", t("moves"), () => dialog("moves", () => moveList(live))),
		!roomy && you !== null && iconButton("chat", t("chat"), () => dialog("chat", () => chatView(live))),
		iconButton(prefs.sound ? "sound" : "muted", t("option.sound"), toggleSound, {
			key: "sound",
			"aria-pressed": prefs.sound
		}),
		iconButton("options", t("options"), () => optionsDialog().then(() => live.automate())),
		actions.includes("forfeit") && iconButton("flag", t("action.resign"), () => giveUp(live))
	);
}
