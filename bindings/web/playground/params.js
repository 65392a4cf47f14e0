// A slider for each number of each param, and a picker for each colour.
import { byId, element } from "./dom.js";

/** The least of 1, 2 and 5 times a power of ten that is no less. */
function roundUp(number) {
  const power = 10 ** Math.floor(Math.log10(number));
  return power * ([1, 2, 5].find((step) => step * power >= number) ?? 10);
}

function slider(name, value, { min, max }, onInput) {
  const step = roundUp((max - min) / 500);
  const range = element("input", { type: "range", min, max, step, ariaLabel: name });
  const number = element("input", { type: "number", step: "any", ariaLabel: `${name}, as a number` });
  range.value = number.value = Number(value.toPrecision(6));
  for (const [input, other] of [
    [range, number],
    [number, range],
  ]) {
    input.oninput = () => {
      if (!Number.isFinite(input.valueAsNumber)) return;
      other.value = input.value;
      onInput(input.valueAsNumber);
    };
  }
  return element("div", { className: "param" }, element("span", { title: name }, name), range, number);
}

function picker(name, numbers, onInput) {
  const byte = (share) =>
    Math.round(Math.min(Math.max(share, 0), 1) * 255)
      .toString(16)
      .padStart(2, "0");
  const value = `#${numbers.slice(0, 3).map(byte).join("")}`;
  const [input, output] = [element("input", { type: "color", value, ariaLabel: name }), element("output", {}, value)];
  input.oninput = () => {
    output.value = input.value;
    onInput([...input.value.match(/\w\w/g).map((hex) => Number.parseInt(hex, 16) / 255), numbers[3]]);
  };
  return element("div", { className: "param" }, element("span", { title: name }, name), input, output);
}

/** A param declares no range, so its slider reaches to at least twice its default. */
function rowsOf({ name, kind, numbers: defaults, is_vec2: isFlat }, set, onInput) {
  const numbers = [...(set ?? defaults)];
  if (kind === "color") return [picker(name, numbers, onInput)];
  const axes = kind === "number" ? [""] : [".x", ".y", ".z"].slice(0, isFlat ? 2 : 3);
  const largest = Math.max(...defaults.slice(0, axes.length).map(Math.abs));
  const max = kind === "number" ? roundUp(2 * largest || 1) : roundUp(Math.max(2 * largest, 2));
  const min = kind === "number" && defaults[0] >= 0 ? 0 : -max;
  return axes.map((axis, index) =>
    slider(name + axis, numbers[index], { min, max }, (number) => {
      numbers[index] = number;
      onInput([...numbers]);
    }),
  );
}

/** `params` is undefined while nothing plays. `values` has the numbers of those that have been set. */
export function showParams(params, values, onInput) {
  const rows = (params ?? []).flatMap((param) => {
    const set = Object.hasOwn(values, param.name) ? values[param.name] : undefined;
    return rowsOf(param, set, (numbers) => {
      byId("reset-params").hidden = false;
      onInput(param.name, numbers);
    });
  });
  byId("sliders").replaceChildren(...rows);
  byId("no-params").hidden = params?.length !== 0;
  byId("reset-params").hidden = !params?.some(({ name }) => Object.hasOwn(values, name));
}
