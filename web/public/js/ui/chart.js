import { classes, h } from "../lib/dom.js";
import { needStyles } from "../lib/parts.js";

needStyles("/css/chart.css");

/** A line that stretches to its box, with its range beside it and a cursor at one of its values.
 * @param {number[]} values
 * @param {{label: string, format: (value: number) => string, range: number[], cursor?: number, caption?: Child,
 *   pins: {index: number, pin: Child}[], pick: (index: number) => void, hover?: boolean}} options */
export function lineChart(values, { label, format, range: [low, high], cursor, caption, pins, pick, hover }) {
	const last = values.length - 1;
	/** @param {number} index */
	const across = (index) => (last ? (index / last) * 100 : 50);
	/** @param {number} index */
	const down = (index) => ((high - values[index]) / (high - low)) * 100;
	const line = `M${values.map((_, index) => `${across(index)} ${down(index)}`).join("L")}`;
	/** @param {any} event */
	const onclick = (event) => {
		const box = event.currentTarget.getBoundingClientRect();
		pick(Math.round(Math.min(1, Math.max(0, (event.clientX - box.left) / box.width)) * last));
	};
	return h(
		"figure.chart",
		h(
			"div.scale",
			[high, (high + low) / 2, low].map((value) => h("span", format(value)))
		),
		h(
			"div.plot",
			{ role: "img", "aria-label": label },
			h(
				"svg",
				{ viewBox: "0 0 100 100", preserveAspectRatio: "none", onclick, ...(hover && { onpointermove: onclick }) },
				h("path.gridlines", { d: "M0 0h100M0 50h100M0 100h100" }),
				last > 0 && h("path.area", { d: `${line}V100H0z` }),
				h("path.line", { d: line }),
				cursor !== undefined && h("path.cursor", { d: `M${across(cursor)} 0v100` })
			),
			pins.map(({ index, pin }) =>
				h(
					"span.pin",
					{
						class: classes({ first: across(index) < 8, last: across(index) > 92 }),
						style: { left: `${across(index)}%`, top: `${down(index)}%` },
						onclick: () => pick(index)
					},
					pin
				)
			)
		),
		caption && h("figcaption", caption)
	);
}

/** The least share of the width between two written values. */
const LABEL_GAP = 0.12;

/** Dated values. The ends and the extremes are written on the line, and any other is read by pointing at it. */
export class SeriesChart {
	#format;
	/** @type {number | undefined} */
	#cursor;

	/** @param {(value: number) => string} format */
	constructor(format) {
		this.#format = format;
	}

	/** @param {string} title @param {{value: number, label: string}[]} points */
	view(title, points) {
		const [values, last, format] = [points.map(({ value }) => value), points.length - 1, this.#format];
		const [least, most] = [Math.min(...values), Math.max(...values)];
		const margin = Math.max(1, (most - least) / 5);
		const cursor = Math.min(this.#cursor ?? last, last);
		/** @type {number[]} */
		const written = [];
		for (const index of [last, 0, values.indexOf(most), values.indexOf(least)]) {
			if (written.every((other) => Math.abs(other - index) > LABEL_GAP * last)) written.push(index);
		}
		/** @param {number} index */
		const reading = (index) => `${points[index].label}: ${format(values[index])}`;
		return lineChart(values, {
			label: `${title}. ${written
				.toSorted((a, b) => a - b)
				.map(reading)
				.join(", ")}`,
			format,
			range: [Math.max(0, least - margin), most + margin],
			cursor,
			caption: [h("span", points[0].label), h("b", reading(cursor)), h("span", points[last].label)],
			pins: written.map((index) => ({ index, pin: h("span.value", h("b", format(values[index]))) })),
			pick: (index) => {
				this.#cursor = index;
			},
			hover: true
		});
	}
}
