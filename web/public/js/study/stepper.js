import { Board, cubeSeenBy } from "../board/board.js";
import { diceToPlay, seenBy } from "../client/rules.js";
import { h } from "../lib/dom.js";
import { signed, t } from "../lib/i18n.js";
import { keepPlace } from "../lib/place.js";
import { diceText, nameOf, sentence, versus } from "../table/words.js";
import { button, iconButton, link, note } from "../ui/widgets.js";
import { centreMoveList, chancesGraph, moveList } from "./moves.js";
import { studyScreen } from "./screen.js";
import { bestOf, choicesIn } from "./stops.js";
import { statusNote } from "./summary.js";
import { choicesTable, gradeTag, playedAndBest } from "./verdict.js";

/** A match on the board, a move at a time, with the verdict on each. */
export class Stepper {
	#board = new Board();
	#record;
	#review;
	#near;
	/** The place is an event, as the review adds stops when it arrives. */
	#event;
	/** A play picked from the table, to be drawn. @type {Choice | undefined} */
	#picked;

	/** @param {MatchRecord} record @param {Review} review @param {number} near @param {number} event */
	constructor(record, review, near, event) {
		this.#record = record;
		this.#review = review;
		this.#near = near;
		this.#event = event;
	}

	get #at() {
		const { stops } = this.#review;
		const at = stops.findIndex(({ index }) => index >= this.#event);
		return at < 0 ? stops.length - 1 : at;
	}

	get stop() {
		return this.#review.stops[this.#at];
	}

	/** @param {number} at */
	seek = (at) => {
		const { stops } = this.#review;
		this.#event = stops[Math.max(0, Math.min(at, stops.length - 1))].index;
		this.#picked = undefined;
		keepPlace(`replay/${this.#record.match_id}/${this.#event}`);
		scrollTo(0, 0);
		requestAnimationFrame(centreMoveList);
	};

	steps = {
		first: () => this.seek(0),
		previous: () => this.seek(this.#at - 1),
		next: () => this.seek(this.#at + 1),
		last: () => this.seek(Infinity)
	};

	/** @param {Child} tool */
	view(tool) {
		const { match_id, players, settings } = this.#record;
		const { stop } = this;
		const { stops, page } = this.#review;
		const near = this.#near;
		const verdict = this.#review.noteOn(stop);
		const choices = verdict ? choicesIn(verdict, seenBy(stop.checkers, verdict.seat), stop.type) : [];
		const along = { players, near, at: this.#at, seek: this.seek };
		return studyScreen(this.#board, this.#scene(choices), {
			title: `${t("replay")}: ${versus(players)}`,
			players,
			settings,
			score: stop.score,
			crawford: stop.crawford,
			near,
			top: [link(t("review.summary"), `replay/${match_id}`, "button plain"), tool],
			verdict: this.#verdict(verdict, choices),
			buttons: this.#buttons(),
			panels: [
				h("div.analysis", verdict && this.#analysis(verdict, choices)),
				page?.players && chancesGraph(stops, along),
				moveList(stops, along)
			]
		});
	}

	/** @param {Choice[]} choices */
	#scene(choices) {
		const { cube, dice, offered, turn, checkers, steps, index, type } = this.stop;
		const [near, side] = [this.#near, turn ^ this.#near];
		const best = bestOf(choices);
		const drawn = this.#picked ?? best;
		/** @type {ShownPlay[]} */
		const arrows = steps && !(drawn === best && best?.played) ? [{ side, steps, kind: "played" }] : [];
		if (drawn?.steps && (drawn.lost === 0 || !drawn.played)) {
			arrows.push({ side, steps: drawn.steps, kind: drawn.lost ? "other" : "best" });
		}
		return {
			position: seenBy(checkers, near),
			label: t("board"),
			numberedFor: (this.stop.note?.seat ?? turn) ^ near,
			dice: dice && type !== "no_double" ? { side, values: diceToPlay(dice), key: index } : undefined,
			cube: cubeSeenBy(cube, near, offered),
			arrows
		};
	}

	/** @param {NoteView | undefined} verdict @param {Choice[]} choices */
	#verdict(verdict, choices) {
		const { stop } = this;
		const played = choices.find((choice) => choice.played);
		const { players } = this.#record;
		// The lines under it give a play that has been judged.
		const caption = played?.steps ? `${diceText(stop.dice)} · ${nameOf(players[stop.turn])}` : sentence(stop, players);
		const isDeep = verdict !== stop.note;
		return [
			h("p.happened", h("b", stop.number && `${stop.number}. `, caption), gradeTag(verdict)),
			played ? playedAndBest(played, bestOf(choices)) : statusNote(this.#review),
			h(
				"p.details",
				stop.number && stop.luck !== undefined && h("span", `${t("review.luck")} ${signed(stop.luck, 3)}`),
				isDeep && h("span", t("deep.done")),
				verdict?.grade && link(t("learn.retry"), `learn/${this.#record.match_id}/${stop.index}`, "button")
			)
		];
	}

	#buttons() {
		const [at, { stops, page }] = [this.#at, this.#review];
		const errors = stops.flatMap(({ note }, index) => (note?.grade ? index : []));
		/** @param {"previous" | "next"} way @param {number | undefined} to */
		const jump = (way, to) =>
			page?.players && button(t(`review.${way}`), () => this.seek(Number(to)), "jump", { disabled: to === undefined });
		/** @param {keyof Stepper["steps"]} name */
		const step = (name) => iconButton(name, t(`step.${name}`), this.steps[name], { class: name });
		return [
			step("first"),
			jump(
				"previous",
				errors.findLast((index) => index < at)
			),
			step("previous"),
			step("next"),
			jump(
				"next",
				errors.find((index) => index > at)
			),
			step("last")
		];
	}

	/** @param {NoteView} verdict @param {Choice[]} choices */
	#analysis({ event, seat }, choices) {
		const review = this.#review;
		const status = review.deep.get(event)?.status;
		/** @param {Choice} choice */
		const show = (choice) => {
			this.#picked = choice.lost ? choice : undefined;
			scrollTo(0, 0);
		};
		const mayAsk = status === "failed" || (!status && review.deepLeft > 0);
		return [
			choicesTable(choices, nameOf(this.#record.players[seat]), { shown: this.#picked ?? bestOf(choices), show }),
			status !== "ready" &&
				h(
					"div.row",
					button(t("deep.ask"), () => review.deepen(event), "", { disabled: !mayAsk }),
					note(status ? t(`deep.${status}`) : t("deep.left", { n: review.deepLeft }))
				)
		];
	}
}
