// Wraps long lines, and indents the rest of each past its start, so that the code keeps its shape on a narrow screen.
import { Decoration, EditorView } from "@codemirror/view";

const MOST_COLUMNS = 16;

const hanging = Array.from({ length: MOST_COLUMNS + 1 }, (_, indent) =>
  Decoration.line({
    attributes: { style: `padding-left: calc(${indent + 4}ch + 6px); text-indent: -${indent + 4}ch` },
  }),
);

function indents({ doc }) {
  const marks = [];
  let from = 0;
  for (const line of doc.iterLines()) {
    marks.push(hanging[Math.min(line.match(/^ */)[0].length, MOST_COLUMNS)].range(from));
    from += line.length + 1;
  }
  return Decoration.set(marks);
}

export const wrapping = [EditorView.lineWrapping, EditorView.decorations.compute(["doc"], indents)];
