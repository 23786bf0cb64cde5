import { SHARED } from '../styles.ts'

export const INVENTORY_STYLE = `${SHARED}
:host {
  --slot: var(--bitplay-slot-size, clamp(46px, 7vmin, 76px)); --gap: 3px; --pitch: calc(var(--slot) + var(--gap));
  inset: 0; pointer-events: none;
}
button { min-height: 36px; padding: 4px 10px; font-size: 0.85em; white-space: nowrap; }
button:disabled { opacity: 0.4; cursor: default; }
[part=toggle] { position: absolute; top: 12px; right: 12px; z-index: var(--bitplay-hud-z, 300); font-size: 0.8em; pointer-events: auto; }
[part=backdrop] {
  position: absolute; inset: 0; display: flex; align-items: center; justify-content: center; padding: 8px; outline: none;
  background: var(--bitplay-inventory-backdrop, #08090ca6); overflow: hidden; cursor: default; pointer-events: auto;
  z-index: var(--bitplay-inventory-z, 470); user-select: none; -webkit-user-select: none;
}
[part=window] {
  display: flex; flex-direction: column; gap: 6px; min-width: min(46em, 100%); max-width: 100%; max-height: 100%;
  padding: 10px 14px 12px; border: 1px solid #ffffff24; border-radius: var(--bitplay-radius, 8px); background: var(--bitplay-panel, #171b24);
}
header, section footer { display: flex; align-items: center; gap: 4px; contain: inline-size; }
section header { height: 28px; }
section button { min-height: 28px; padding-block: 2px; }
[part=title] { flex: 1; padding-left: 36px; font-size: 1.25em; text-align: center; }
[part=message] { color: var(--bitplay-warning, #ffd479); font-size: 0.85em; line-height: 1.25; }
[part=message]:not(:empty) + .hint { display: none; }
[part=message]:empty { position: absolute; }
.hint { color: var(--bitplay-muted, #a3abba); }
[part~=close] { min-width: 36px; padding: 0; font-size: 1.2em; line-height: 1; }
[part=panels] { display: flex; flex-wrap: wrap; justify-content: center; align-items: start; gap: 4px 16px; overflow: auto; }
.containers { display: grid; grid-template-columns: minmax(0, auto); gap: 4px; max-width: 100%; }
.containers:empty { display: none; }
[part~=panel] { display: grid; grid-template-columns: minmax(0, auto); gap: 4px; min-width: 5.5em; max-width: 100%; }
[part~=carried] { min-width: 11em; }
[part~=container] { min-width: 15em; }
[part=heading] {
  flex: 1; overflow: hidden; color: var(--bitplay-muted, #a3abba); font-size: 0.85em; font-weight: 600; text-overflow: ellipsis; white-space: nowrap;
}
[part=weight] { flex: 1; color: var(--bitplay-muted, #a3abba); font-size: 0.8em; }
.scroll { padding: 0 var(--gap) var(--gap) 0; overflow-x: auto; }
[part=slots], .layer {
  display: grid; grid-template-columns: repeat(var(--columns), var(--width)); grid-auto-rows: var(--slot); gap: var(--gap);
}
[part=slots] { --width: var(--slot); position: relative; width: max-content; }
[part~=equipment] [part=slots] { --width: calc(2 * var(--slot)); }
.layer { position: absolute; inset: 0; pointer-events: none; }
[part~=slot] {
  position: relative; display: grid; place-items: center; border-radius: 5px; outline: none; background: #ffffff12;
  color: var(--bitplay-muted, #a3abba); font-size: 0.75em;
}
/* Over the stacks, and over the gaps, so that a drag never falls between two slots. */
[part~=slot]::after {
  content: ''; position: absolute; inset: 0 calc(-1 * var(--gap)) calc(-1 * var(--gap)) 0; z-index: 1;
  border: solid transparent; border-width: 0 var(--gap) var(--gap) 0; border-radius: 5px 8px 8px;
  background-clip: padding-box;
}
.taken { color: transparent; cursor: grab; touch-action: none; }
[part~=slot]:focus-visible::after { box-shadow: inset 0 0 0 2px var(--bitplay-text, #f3f5f9); }
[part~=fits]::after { background-color: color-mix(in srgb, var(--bitplay-health, #4cc38a) 45%, transparent); }
[part~=blocked]::after { background-color: color-mix(in srgb, var(--bitplay-danger, #ff6b5e) 50%, transparent); }
[part~=stack] {
  position: relative; display: grid; place-items: center; grid-template: 100% / 100%; padding: 2px; overflow: hidden;
  border: 1px solid hsl(var(--hue) 35% 48%); border-radius: 5px;
  background: linear-gradient(hsl(var(--hue) 32% 32%), hsl(var(--hue) 32% 22%));
}
[part~=stack] img { width: 100%; height: 100%; object-fit: contain; }
[part=name] {
  max-width: 100%; max-height: 100%; overflow: hidden; font-size: calc(3.5px + var(--slot) * 0.15); line-height: 1.15;
  text-align: center; text-overflow: ellipsis;
}
[part=name]:has(+ b) { max-height: 2.3em; margin-bottom: 0.9em; }
.tall [part=name] { writing-mode: vertical-rl; }
[part=count] { position: absolute; right: 4px; bottom: 1px; font-size: calc(5px + var(--slot) * 0.14); line-height: 1.2; }
[part~=held] { border: 2px dashed var(--bitplay-text, #f3f5f9); opacity: 0.6; }
[part=ghost] {
  position: absolute; z-index: 2; display: grid; opacity: 0.75; scale: 0.85; pointer-events: none; filter: drop-shadow(0 4px 8px #000);
  left: calc(var(--x) - (var(--gripX) + 0.5) * var(--pitch)); top: calc(var(--y) - (var(--gripY) + 0.5) * var(--pitch));
  grid-template: calc(var(--height) * var(--pitch) - var(--gap)) / calc(var(--width) * var(--pitch) - var(--gap));
}
[part=toolbar] {
  display: flex; flex-wrap: wrap; align-items: center; gap: 4px 12px; padding-top: 8px; border-top: 1px solid #ffffff24;
  contain: inline-size;
}
.held { display: flex; flex: 1 1 13em; align-items: center; gap: 8px; min-width: 0; height: 36px; }
[part=hand] { flex: 1; max-height: 100%; overflow: hidden; font-size: 0.85em; line-height: 1.25; }
[part=amount] { width: min(50%, 14em); height: 100%; accent-color: var(--bitplay-accent, #2f6fdb); }
.commands { display: flex; flex-wrap: wrap; gap: 4px; }
kbd { margin-left: 6px; color: var(--bitplay-muted, #a3abba); font: inherit; font-size: 0.8em; }
`
