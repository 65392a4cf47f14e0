import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const chrome = EditorView.theme(
  {
    "&": { height: "100%", fontSize: "13px", color: "#d5d9e4" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
    ".cm-content": { padding: "8px 0 30vh" },
    ".cm-gutters": { border: "none", background: "var(--panel)", color: "#6a7285" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "#ffffff08" },
    ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
    "&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground, .cm-selectionBackground": {
      background: "#33415c",
    },
    ".cm-selectionMatch": { background: "#ffffff14" },
    ".cm-panels, .cm-tooltip": { border: "1px solid var(--line)", background: "var(--raised)" },
    ".cm-line.error-line": { background: "#ff505022" },
    ".error-note": {
      padding: "3px 10px",
      borderLeft: "3px solid var(--bad)",
      background: "#2c1216",
      color: "#ffc4c4",
      fontSize: "12px",
      whiteSpace: "pre-wrap",
    },
    ".swatch": {
      width: "11px",
      height: "11px",
      marginRight: "3px",
      padding: "0",
      border: "none",
      borderRadius: "3px",
      outline: "1px solid #ffffff30",
      verticalAlign: "-1px",
      cursor: "pointer",
    },
    ".swatch::-webkit-color-swatch-wrapper": { padding: "0" },
    ".swatch::-webkit-color-swatch": { border: "none", borderRadius: "3px" },
  },
  { dark: true },
);

const colors = HighlightStyle.define([
  { tag: tags.keyword, color: "#c79bf2" },
  { tag: tags.string, color: "#a5d98c" },
  { tag: tags.number, color: "#ffb070" },
  { tag: tags.standard(tags.variableName), color: "#7fb8f5" },
  { tag: tags.comment, color: "#7f889d" },
]);

export const theme = [chrome, syntaxHighlighting(colors)];
