export const INSPECTOR_STYLE = `
:host {
  position: absolute; top: 0; right: 0; bottom: 0; z-index: var(--bitplay-inspector-z, 600); pointer-events: none;
  display: flex; flex-direction: column; align-items: end; justify-content: end;
  color: var(--bitplay-text, #f3f5f9); font: var(--bitplay-console-font, 13px/1.45 ui-monospace, monospace);
}
:host([hidden]), [hidden] { display: none !important; }
* { box-sizing: border-box; margin: 0; }
button, input {
  padding: 5px 9px; border: 1px solid #ffffff38; border-radius: 6px; background: var(--bitplay-panel, #171b24e8);
  color: inherit; font: inherit; pointer-events: auto;
}
button, summary { cursor: pointer; }
[aria-pressed=true] { background: var(--bitplay-accent, #2f6fdb); }
[part=toggle] { position: absolute; right: 10px; bottom: 10px; }
/* Clear of the status bar's ammunition. */
[hidden] + [part=toggle] { right: 12px; bottom: 104px; }
[part=panel] {
  display: flex; flex-direction: column; gap: 8px; width: min(max(440px, 32vw), 100vw); height: 100%; padding: 10px 10px 48px;
  background: var(--bitplay-panel, #171b24f5); pointer-events: auto;
}
[part=tabs] { display: flex; flex-wrap: wrap; gap: 4px; }
[part=lines] { flex: 1; overflow: auto; user-select: text; }
[part=line] { padding: 2px 0; border-top: 1px solid #ffffff14; }
summary { overflow: hidden; white-space: pre; text-overflow: ellipsis; }
[part=note] { margin-left: 1em; color: var(--bitplay-muted, #a3abba); }
[data-plain] summary { display: flex; justify-content: space-between; cursor: auto; }
[part=details] { padding: 2px 0 6px 1.2em; font: inherit; white-space: pre-wrap; overflow-wrap: anywhere; }
`
