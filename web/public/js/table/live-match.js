import { Board } from "../board/board.js";
import { BoardInput } from "../board/input.js";
import { isMyTurn } from "../client/matches.js";
import { applyStep, applySteps, BAR, hits, legalPlays, notation, seenBy, Turn } from "../client/rules.js";
import { timeline } from "../client/timeline.js";
import { prefs, tabStore } from "../lib/device.js";
import { attempt, redraw } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { loadPart } from "../lib/parts.js";
import { playSound } from "../lib/sound.js";
import { seatedHere } from "../net/seats.js";
import { client } from "../net/session.js";
import { announce } from "../ui/popups.js";
import { changesBetween } from "./changes.js";
import { statusText } from "./controls.js";
import { sentence } from "./words.js";

const STEP_MS = 280;
const LOOK_MS = 800;
const BANNER_MS = 4000;
const PRICES_AGAIN_MS = 5000;

/** One match on screen. `latest` is what the server last said; `view` trails it while moves
 * are being animated, and the player can act only when it has caught up. */
export class LiveMatch {
	board = new Board();
	input = new BoardInput({
		turn: () => (this.can("play") ? this.turn : undefined),
		move: (steps) => this.move(steps),
		swapDice: () => this.swapDice()
	});
	/** @type {Turn | undefined} */
	turn;
	/** The play being animated, and the position that it has reached.
	 * @type {{play: Happening, checkers: Position} | undefined} */
	replaying;
	/** @type {Happening[]} */
	log = [];
	/** The end of a game, while it is still news. @type {Happening | undefined} */
	banner;
	/** @type {PresenceView | undefined} */
	presence;
	/** @type {ChatView | undefined} */
	chat;
	/** Only in a game by the point. @type {typeof import("./by-the-point.js") | undefined} */
	byThePoint;
	/** The action that awaits the server's answer. */
	sending = "";
	revealDiscarded = false;
	/** What a letter has chosen, and Enter will do.
	 * @type {"double" | "drop" | "beaver" | "take" | "reject_resign" | "accept_resign" | undefined} */
	armed;
	/** Kept here, as the chat box goes when another table opens. */
	unsentChat = "";
	/** Drop and Accept appear where Roll usually does, so they ignore a tap already on its way. */
	#offerIsNew = false;
	#playback = Promise.resolve();
	#answered = Promise.resolve();

	/** @param {MatchView} view */
	constructor(view) {
		this.id = view.id;
		this.latest = this.view = view;
		/** The seat at the near side of the board. */
		this.near = view.you ?? 0;
		const kept = view.you !== null && client.matches.unanswered(view.id);
		if (kept) attempt(() => this.#send(kept.action, () => client.matches.resend(kept)));
		if (view.settings.point_value) attempt(() => this.#loadPrices());
		this.#show(view);
	}

	/** Tried until it works, as the table would otherwise price a drop at the whole stake. */
	async #loadPrices() {
		try {
			this.byThePoint = await loadPart(import("./by-the-point.js"));
		} catch (error) {
			setTimeout(() => client.matches.isWatched(this.id) && attempt(() => this.#loadPrices()), PRICES_AGAIN_MS);
			throw error;
		}
	}

	get myTurn() {
		return isMyTurn(this.latest);
	}

	get busy() {
		return !!this.sending || this.#offerIsNew || this.view !== this.latest;
	}

	/** @param {MatchAction} action */
	can(action) {
		return !this.busy && this.view.actions.includes(action);
	}

	/** @param {MatchView} view */
	receive(view) {
		const { version, clock } = this.latest;
		// An outage changes only the clocks, so a half-made move or an open question stands.
		const sameTurn = (view.accepts_from ?? view.version) <= version;
		if (sameTurn && (view.version > version || (view.version === version && view.clock.server_at > clock.server_at))) {
			Object.assign(this.latest, view);
			return;
		}
		if (view.version <= version) return;
		this.latest = view;
		this.#playback = this.#playback.then(() => attempt(() => this.#present(view)));
	}

	/** Fill the log with what happened before this device was watching. */
	async loadLog() {
		const { version, settings } = this.view;
		const events = await client.all("match.history", "events", { match_id: this.id });
		if (version === this.latest.version) this.log = timeline(events, settings);
	}

	/** @template {MatchAction} A @param {A} action @param {import("../client/shapes.js").Details<A>} details */
	async act(action, ...details) {
		if (!this.can(action)) return;
		const commits = action === "ready" && !this.view.fairness.player_commitments[this.near];
		await this.#send(action, () => client.matches.act(this.view, action, ...details));
		if (commits) seatedHere.set(this.id, true);
	}

	/** Open at any moment, even in the middle of the opponent's move. */
	forfeit() {
		return this.#send("forfeit", () => client.matches.act(this.latest, "forfeit"));
	}

	/** @param {Step[]} steps */
	move(steps) {
		const turn = /** @type {Turn} */ (this.turn);
		const before = turn.position;
		turn.moves.push(steps);
		playSound(applySteps(before, steps)[1][BAR] > before[1][BAR] ? "hit" : "move");
		announce(`${notation(before, steps)}. ${turn.options.length ? "" : t("status.confirm")}`);
		this.#keepDraft();
	}

	undo() {
		if (this.can("play") && this.turn?.moves.pop()) announce(t("say.undone"));
		this.#keepDraft();
	}

	swapDice() {
		this.turn?.roll.reverse();
	}

	async confirm() {
		if (this.turn?.options.length !== 0) return;
		await this.act("play", { steps: this.turn.play });
	}

	/** Roll or move for the player, where their options say so and there is nothing to decide. */
	async automate() {
		const view = this.view;
		if (!prefs.autoRoll && !prefs.autoForced) return;
		await this.#answered;
		await this.#pause(this.log.at(-1)?.type === "pass" ? LOOK_MS : STEP_MS);
		if (view !== this.view) return;
		if (prefs.autoRoll && !this.can("double")) await this.act("roll");
		const turn = this.turn;
		if (!prefs.autoForced || view !== this.view || !turn || turn.moves.length || !this.can("play")) return;
		const [only, other] = legalPlays(turn.start, turn.diceLeft);
		if (other) return;
		this.move(only);
		await this.#pause(LOOK_MS);
		if (turn.moves[0] === only) await this.confirm();
	}

	/** @param {string} action @param {() => Promise<unknown>} deliver */
	async #send(action, deliver) {
		let settle = () => {};
		this.#answered = new Promise((resolve) => {
			settle = resolve;
		});
		this.sending = action;
		try {
			await deliver();
		} catch (error) {
			if (/** @type {{code?: string}} */ (error).code !== "stale") throw error;
		} finally {
			this.sending = "";
			this.revealDiscarded = !!client.witnesses.of(this.id)?.discarded;
			settle();
		}
	}

	#keepDraft() {
		const turn = this.turn;
		tabStore.set(`draft:${this.id}`, turn ? { version: this.view.version, moves: turn.moves } : null);
	}

	/** @param {MatchView} view */
	async #present(view) {
		for (const change of changesBetween(this.view, view)) {
			const own = change.seat === view.you;
			if (change.type === "play" && !(own && this.turn?.moves.length)) await this.#animate(change);
			if (change.type !== "roll") this.log.push(change);
			// An offer to the player is announced below, with what it is worth.
			if (change.type !== view.phase || view.to_act !== view.you) announce(sentence(change, view.players));
			if (change.type === "game_over" && !view.result) await this.#endGame(change);
			else if (change.type === "match_over") playSound(own || view.you === null ? "win" : "lose");
			else if (change.type === "roll" || change.type === "pass") playSound("roll");
			else if (change.type !== "play" && !own) playSound("notice");
		}
		this.#show(view);
		if (this.myTurn && view.phase === "roll") announce(t("status.roll"));
		this.#offerIsNew = this.myTurn && ["double", "beaver", "resign"].includes(view.phase);
		if (this.#offerIsNew) announce(statusText(this));
		if (this.#offerIsNew) await this.#pause(LOOK_MS);
		this.#offerIsNew = false;
	}

	/** @param {Happening} play */
	async #animate(play) {
		const seat = Number(play.seat);
		let position = seenBy(this.view.checkers, seat);
		for (const step of play.steps ?? []) {
			playSound(hits(position, step) ? "hit" : "move");
			position = applyStep(position, step);
			this.replaying = { play, checkers: seenBy(position, seat) };
			if (!matchMedia("(prefers-reduced-motion)").matches) await this.#pause(STEP_MS);
		}
	}

	/** @param {Happening} ending */
	async #endGame(ending) {
		this.banner = ending;
		playSound(ending.seat === this.near ? "win" : "lose");
		setTimeout(() => {
			if (this.banner === ending) this.banner = undefined;
			redraw();
		}, BANNER_MS);
		await this.#pause(LOOK_MS);
	}

	/** @param {MatchView} view */
	#show(view) {
		this.view = view;
		this.replaying = this.turn = this.armed = undefined;
		this.input.reset();
		if (view.dice && view.to_act === view.you) {
			const draft = tabStore.get(`draft:${this.id}`);
			const moves = draft?.version >= (view.accepts_from ?? view.version) ? draft.moves : [];
			this.turn = new Turn(seenBy(view.checkers, this.near), view.dice, moves);
		}
		this.#keepDraft();
		attempt(() => this.automate());
	}

	/** Time to see something, unless nobody is looking or the match has run on. @param {number} ms */
	#pause(ms) {
		redraw();
		const hurried = document.hidden || this.latest.version > this.view.version + 3;
		return new Promise((resolve) => (hurried ? resolve(0) : setTimeout(resolve, ms)));
	}
}
