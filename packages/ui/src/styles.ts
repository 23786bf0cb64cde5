/** What all elements share. Each custom property is read where it is used, so that a game can set it on any ancestor. */
export const SHARED = `
:host {
  position: absolute; color: var(--bitplay-text, #f3f5f9); font: var(--bitplay-font, 16px/1.4 system-ui, sans-serif);
}
:host([hidden]), [hidden] { display: none !important; }
* { box-sizing: border-box; margin: 0; }
button {
  min-height: 44px; padding: 8px 20px; border: 1px solid #ffffff38; border-radius: var(--bitplay-radius, 8px);
  background: var(--bitplay-panel, #171b24e8); color: inherit; font: inherit; cursor: pointer; overflow-wrap: anywhere;
}
button:enabled:hover { border-color: currentColor; }
:focus-visible { outline: 2px solid var(--bitplay-text, #f3f5f9); outline-offset: 2px; }
`

export const DEATH_SCREEN_STYLE = `${SHARED}
:host { inset: 0; z-index: var(--bitplay-death-screen-z, 450); }
[part=backdrop] {
  position: absolute; inset: 0; display: flex; flex-direction: column; align-items: center; justify-content: safe center;
  gap: 14px; padding: 24px; overflow: auto; outline: none; text-align: center; cursor: default; pointer-events: auto;
  background: var(--bitplay-backdrop, radial-gradient(#24080ad9, #08090cf0));
}
[part=title] { color: var(--bitplay-danger, #ff6b5e); font-size: clamp(2.4em, 10vw, 4em); line-height: 1.1; }
:host([link-lost]) { z-index: calc(var(--bitplay-death-screen-z, 450) + 40); }
[part=notice] {
  padding: 10px 20px; border-radius: var(--bitplay-radius, 8px); background: var(--bitplay-warning, #ffd479);
  color: #171b24; font-weight: 600;
}
[part=killer] { font-size: 1.4em; font-weight: 600; overflow-wrap: anywhere; }
[part=auto] { color: var(--bitplay-muted, #a3abba); font-variant-numeric: tabular-nums; }
p:empty:not([part=message]) { position: absolute; padding: 0; }
[part=countdown] { font-size: 1.25em; font-variant-numeric: tabular-nums; }
[part=message] { min-height: 1.4em; color: var(--bitplay-warning, #ffd479); }
[part=points] { display: flex; flex-wrap: wrap; justify-content: center; gap: 10px; max-width: 36em; }
[part=respawn] { min-width: 12em; background: var(--bitplay-accent, #2f6fdb); font-weight: 600; }
[disabled] { opacity: 0.45; cursor: not-allowed; }
`

export const PROMPT_STYLE = `${SHARED}
:host {
  bottom: var(--bitplay-prompt-bottom, 24%); left: 50%; z-index: var(--bitplay-prompt-z, 400); width: max-content;
  max-width: 90%; translate: -50%;
}
[part=button] {
  display: grid; grid-template-columns: auto 1fr; align-items: center; padding: 8px 14px; text-align: left;
  pointer-events: auto;
}
[part=key] {
  grid-row: span 2; margin-right: 12px; padding: 2px 9px; border-radius: 5px;
  background: var(--bitplay-accent, #2f6fdb); font: inherit; font-weight: 700;
}
[part=text] { grid-column: 2; font-weight: 600; }
[part=reason] { grid-column: 2; font-size: 0.8em; }
[part=progress] { display: block; width: 100%; height: 12px; accent-color: var(--bitplay-accent, #2f6fdb); }
[aria-disabled=true] { color: var(--bitplay-muted, #a3abba); cursor: not-allowed; }
[aria-disabled=true] [part=key] { background: #ffffff24; }
@media not (pointer: coarse) { :host([click-through]), :host([click-through]) [part=button] { pointer-events: none; } }
`

export const CONSOLE_STYLE = `${SHARED}
:host { top: 0; right: 0; left: 0; z-index: var(--bitplay-console-z, 500); pointer-events: none; }
[part=panel] {
  padding: 10px 12px; background: var(--bitplay-panel, #171b24f5);
  font: var(--bitplay-console-font, 14px/1.45 ui-monospace, monospace); pointer-events: auto;
}
[part=log] { max-height: 35vh; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere; user-select: text; }
[part~=command] { color: var(--bitplay-muted, #a3abba); }
[part~=refusal] { color: var(--bitplay-warning, #ffd479); }
[part=input] {
  width: 100%; margin-top: 6px; padding: 8px; border: 1px solid #ffffff38; border-radius: 6px; background: #00000055;
  color: inherit; font: inherit; font-size: 16px;
}
[part=toggle] { min-height: 36px; margin: 12px; padding: 4px 10px; font-size: 0.8em; pointer-events: auto; }
`
