import { Board, cubeSeenBy } from "../board/board.js";
import { TrialTurn } from "../board/trial-turn.js";
import { diceToPlay, notation, seenBy } from "../client/rules.js";
import { h } from "../lib/dom.js";
import { dateTime, number, signed, t } from "../lib/i18n.js";
import { requireConnection, send } from "../net/session.js";
import { diceText, nameOf } from "../table/words.js";
import { button, link, note, tag } from "../ui/widgets.js";
import { studyScreen } from "./screen.js";
import { bestOf, choicesIn } from "./stops.js";
import { choicesTable, legendLine, lossText } from "./verdict.js";

/** @typedef {Commands["practice.answer"]["choice"]} Answer */

/** @param {string} action */
const actionText = (action) => t(action === "roll" ? "review.no_double" : `action.${action}`);

/** One decision of a finished match, to be made again. The room grades it. */
export class Retry {
	#board = new Board();
	#decision;
	#problem;
	#position;
	#trial;
	/** @type {Results["practice.answer"] | undefined} */
	#result;
	/** @type {Pick<Choice, "label" | "steps"> | undefined} */
	#answer;
	#isRevealed = false;
	/** Whether the first answer was right. @type {boolean | undefined} */
	solvedAtOnce;

	/** @param {{match_id: string, event: number}} decision @param {ProblemView} problem */
	constructor({ match_id, event }, problem) {
		this.#decision = { match_id, event };
		this.#problem = problem;
		this.#position = seenBy(problem.checkers, problem.seat);
		this.#trial = problem.dice && new TrialTurn(this.#position, problem.dice);
	}

	/** @param {Child} top @param {Child} onward the button that leaves it */
	view(top, onward) {
		const { players, seat, score, settings, crawford_game } = this.#problem;
		const { match_id, event } = this.#decision;
		const result = this.#result;
		const choices = result && this.#isRevealed ? choicesIn(result.note, this.#position, result.made) : [];
		return studyScreen(this.#board, this.#scene(choices), {
			title: t("learn"),
			players,
			score,
			settings,
			crawford: crawford_game,
			near: seat,
			top,
			onkeydown: result ? undefined : this.#trial?.onkeydown,
			verdict: result ? this.#verdict(result, choices) : this.#question(),
			buttons: this.#isRevealed
				? [link(t("learn.in_replay"), `replay/${match_id}/${event}`, "button"), onward]
				: this.#buttons(),
			panels: h(
				"div.analysis",
				this.#isRevealed && choicesTable(choices, nameOf(players[seat])),
				result?.returns_at && note(t("learn.returns", { time: dateTime(result.returns_at) }))
			)
		});
	}

	/** @param {Choice[]} choices */
	#scene(choices) {
		const { cube, offered, seat } = this.#problem;
		const trial = this.#result ? undefined : this.#trial;
		const [roll, best] = [this.#trial?.turn.roll, bestOf(choices)];
		/** @type {ShownPlay[]} */
		const arrows = [];
		if (this.#answer?.steps && this.#result?.lost) arrows.push({ side: 0, steps: this.#answer.steps, kind: "played" });
		if (best?.steps) arrows.push({ side: 0, steps: best.steps, kind: "best" });
		return {
			position: trial?.turn.position ?? this.#position,
			label: t(trial ? "learn.board" : "board"),
			dice: roll && { side: 0, values: diceToPlay(roll), left: trial?.turn.diceLeft },
			cube: cubeSeenBy(cube, seat, offered),
			input: trial?.input,
			arrows
		};
	}

	#question() {
		const { dice, offered } = this.#problem;
		const steps = this.#trial?.turn.steps ?? [];
		const question = dice ? "learn.play" : offered ? "learn.answer" : "learn.double";
		return [
			h("p.happened", h("b", t(question, { dice: diceText(dice), offered }))),
			dice && h("p", steps.length ? notation(this.#position, steps) : t("status.move")),
			h(
				"p.details",
				button(t("learn.give_up"), () => this.#send(null), "guarded")
			)
		];
	}

	/** @param {Results["practice.answer"]} result @param {Choice[]} choices */
	#verdict({ solved, lost, at_least, grade }, choices) {
		const [answer, best] = [this.#answer, bestOf(choices)];
		const outcome = !answer ? "learn.shown" : solved ? (lost ? "learn.good" : "learn.best") : "learn.missed";
		return [
			h(
				"p.happened",
				h("b", { class: solved && "good" }, t(outcome)),
				answer && grade && tag(t(`review.${grade}`), grade)
			),
			answer &&
				(!best || lost > 0) &&
				legendLine(
					"played",
					t("learn.yours"),
					answer,
					at_least ? t("learn.at_least", { loss: number(lost, 3) }) : lossText(lost)
				),
			best && legendLine("best", t("review.best"), best, signed(best.equity, 3))
		];
	}

	#buttons() {
		const trial = this.#trial;
		if (this.#result) {
			const reveal = () => {
				this.#isRevealed = true;
			};
			return [
				button(t("learn.give_up"), reveal, "guarded"),
				button(t("learn.again"), () => this.#reset(), "primary guarded")
			];
		}
		if (!trial) {
			const choices = /** @type {Answer[]} */ (this.#problem.choices);
			return choices.map((action) => button(actionText(`${action}`), () => this.#send(action), "guarded"));
		}
		return [
			button(t("action.undo"), () => trial.undo(), "", { disabled: !trial.turn.moves.length }),
			button(t("action.confirm"), () => this.#send("play"), "primary", { disabled: trial.turn.options.length > 0 })
		];
	}

	/** @param {Answer} choice */
	async #send(choice) {
		requireConnection();
		const steps = choice === "play" ? this.#trial?.turn.play : undefined;
		const result = await send("practice.answer", { ...this.#decision, choice, steps });
		this.#answer = choice ? { label: steps ? notation(this.#position, steps) : actionText(choice), steps } : undefined;
		this.#result = result;
		this.#isRevealed = result.solved || !choice;
		this.solvedAtOnce ??= result.solved;
	}

	#reset() {
		this.#result = this.#answer = undefined;
		this.#trial?.restart([]);
	}
}
