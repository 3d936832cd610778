import { applySteps, BAR, OFF, seenBy } from "../client/rules.js";
import { prefs } from "../lib/device.js";
import { classes, h } from "../lib/dom.js";
import { arrow, at, checker, cubeOnBoard, diceOnBoard, rect, surface, triangle } from "./drawing.js";
import { geometry } from "./geometry.js";

/** The checkers that `more` has and `fewer` lacks, as [point, index in its stack].
 * @param {number[]} more @param {number[]} fewer */
const surplus = (more, fewer) =>
	more.flatMap((count, point) =>
		Array.from({ length: count - fewer[point] }, (_, index) => [point, fewer[point] + index])
	);

/** Draws positions, and flies checkers between each position and the next. */
export class Board {
	shape = geometry(false, false);
	/** @type {Position | undefined} */
	#position;
	/** Where each arriving checker set off, by "side,point,index". @type {Map<string, number[]>} */
	#flights = new Map();
	#changes = 0;

	/** @param {BoardScene} scene */
	view({ position, tall, aspect, label, dice, cube, input, arrows, lastPlay, numberedFor = 0 }) {
		const shape = geometry(tall, prefs.mirrored, aspect);
		this.shape = shape;
		this.#planFlights(position, input?.takeDrop());
		return h(
			"svg.board",
			{
				viewBox: `0 0 ${shape.width} ${shape.height}`,
				role: input ? "application" : "img",
				"aria-label": label,
				tabindex: input && 0,
				class: classes({ movable: input?.turn }),
				...(input?.turn && input.handlers(shape))
			},
			surface(shape, numberedFor),
			input && this.#lights(input),
			cube && cubeOnBoard(shape, cube),
			this.#checkers(position, input),
			lastPlay && this.#lastPlay(position, lastPlay),
			dice && diceOnBoard(shape, dice),
			input && this.#markers(position, input),
			arrows?.map((play) => h("g", { class: play.kind }, this.#arrows(play)))
		);
	}

	/** @param {Position} position @param {number[] | undefined} droppedAt */
	#planFlights(position, droppedAt) {
		const before = this.#position ?? position;
		this.#position = position;
		if (`${before}` === `${position}`) return;
		this.#flights.clear();
		this.#changes++;
		for (const side of [0, 1]) {
			const departures = surplus(before[side], position[side]);
			surplus(position[side], before[side]).forEach((arrival, order) => {
				const [point, index] = departures[order];
				const origin = (!side && droppedAt) || this.shape.spot(side, point, index, before[side][point]);
				this.#flights.set(`${side},${arrival}`, origin);
			});
		}
	}

	/** Resting checkers first, so that those in flight or in hand pass over them.
	 * @param {Position} position @param {BoardInput} [input] */
	#checkers(position, input) {
		/** @type {Child[][]} */
		const [resting, flying] = [[], []];
		position.forEach((counts, side) => {
			counts.forEach((count, point) => {
				const inHand = Number(!side && !!input?.dragAt && input.selected === point);
				for (let index = 0; index < count - inHand; index++) {
					const [x, y] = this.shape.spot(side, point, index, count);
					const origin = this.#flights.get(`${side},${point},${index}`);
					const flight = origin && {
						key: `${this.#changes},${point},${index}`,
						class: point === BAR ? "hit" : "",
						style: { "--from": `${origin[0] - x}px ${origin[1] - y}px` }
					};
					(origin ? flying : resting).push(checker(this.shape, side, point, { x, y, ...flight }));
				}
				if (count - inHand > (point === BAR ? 3 : 5) && point !== OFF) {
					const transform = at(this.shape.spot(side, point, count - inHand - 1, count));
					flying.push(h(side ? "text.count.far" : "text.count.near", { transform }, count - inHand));
				}
			});
		});
		return [h("g.resting", resting), h("g.flying", flying)];
	}

	/** An outline where each checker stood, and a dot on it where it is now.
	 * @param {Position} position @param {{side: number, steps: Step[]}} play */
	#lastPlay(position, { side, steps }) {
		const now = position[side];
		const before = [...now];
		for (const [from, to] of steps) {
			before[from]++;
			before[to]--;
		}
		/** @param {string} selector @param {number[]} more @param {number[]} fewer @param {number} r */
		const marks = (selector, more, fewer, r) =>
			surplus(more, fewer).map(([point, index]) => {
				const [cx, cy] = this.shape.spot(side, point, index, more[point]);
				return h(selector, { cx, cy, r: point === OFF ? 6 : r });
			});
		return h("g.last-play", marks("circle.left", before, now, 25), marks("circle.arrived", now, before, 21));
	}

	/** @param {BoardInput} input */
	#lights(input) {
		return h(
			"g.lights",
			input.targets.map((point) =>
				point === OFF ? rect("rect", this.shape.tray(0)) : h("path", { d: triangle(this.shape, point) })
			)
		);
	}

	/** Rings on the checkers that can move, and where the chosen one can land.
	 * @param {Position} position @param {BoardInput} input */
	#markers([near], input) {
		/** @param {string} selector @param {number} point @param {number} count @param {Props} [props] */
		const ring = (selector, point, count, props) => {
			const tray = this.shape.tray(0);
			const [cx, cy] = point === OFF ? [tray.x, tray.y] : this.shape.spot(0, point, count - 1, count);
			return h(selector, { cx, cy, "data-point": point, ...props });
		};
		return h(
			"g.markers",
			!input.dragAt &&
				input.sources.map((point) =>
					ring("circle.source", point, near[point], {
						r: this.shape.radius,
						class: classes({ chosen: point === input.selected })
					})
				),
			input.targets.map((point) => ring("circle.target", point, near[point] + 1, { r: 15 })),
			input.dragAt && checker(this.shape, 0, 1, { transform: `${at(input.dragAt)} scale(1.2)` })
		);
	}

	/** @param {{side: number, steps: Step[]}} play */
	#arrows({ side, steps }) {
		const start = seenBy(/** @type {Position} */ (this.#position), side);
		return steps.map(([from, to], index) => {
			const [own] = applySteps(start, steps.slice(0, index));
			return arrow(
				this.shape.spot(side, from, own[from] - 1, own[from]),
				this.shape.spot(side, to, own[to], own[to] + 1)
			);
		});
	}
}

/** @param {MatchView["cube"]} cube @param {number} near @param {number | null} [offered] the value on offer
 * @returns {ShownCube} */
export const cubeSeenBy = ({ value, owner }, near, offered) => ({
	value: offered || value,
	side: owner === null ? null : owner ^ near,
	offered: !!offered
});
