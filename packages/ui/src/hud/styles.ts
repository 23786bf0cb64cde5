import { SHARED } from '../styles.ts'

export const STATUS_BAR_STYLE = `${SHARED}
:host {
  right: 12px; bottom: 12px; left: 12px; z-index: var(--bitplay-hud-z, 300); display: grid; gap: 8px; align-items: end;
  grid-template-columns: max(min(15em, 50%), 18%) 1fr; font-variant-numeric: tabular-nums; pointer-events: none;
}
[part=vitals], [part=weapon], [part~=effect] { border-radius: var(--bitplay-radius, 8px); background: var(--bitplay-panel, #171b24e8); }
[part=vitals] { display: grid; gap: 4px; padding: 8px 14px 12px; }
[role=meter] { display: grid; grid-template-columns: 1fr auto; align-items: baseline; }
[role=meter] span, [part=reserve], small { color: var(--bitplay-muted, #a3abba); }
[role=meter] span { font-size: 0.85em; }
[part~=health] [part=points], [part~=ammo] { font-size: 1.6em; line-height: 1.2; }
[part=track] { grid-column: span 2; height: 10px; border-radius: 5px; background: #ffffff24; overflow: hidden; }
[part=fill] { height: 100%; background: var(--bitplay-health, #4cc38a); }
[part=shield] [part=track] { height: 6px; }
[part=shield] [part=fill] { background: var(--bitplay-shield, #6cb6ff); }
[part~=low] { color: var(--bitplay-danger, #ff6b5e); }
[part~=low] [part=fill] { background: currentColor; }
[part=effects] { grid-column: span 2; display: flex; flex-wrap: wrap; gap: 6px; padding: 0; list-style: none; }
[part~=effect] { padding: 3px 10px; font-size: 0.85em; }
[part~=downed] { color: var(--bitplay-danger, #ff6b5e); font-weight: 700; }
[part=weapon] { justify-self: end; min-width: 7em; padding: 8px 14px; text-align: right; }
`

export const KILL_FEED_STYLE = `${SHARED}
:host { top: 64px; right: 12px; z-index: var(--bitplay-hud-z, 300); pointer-events: none; }
[part=feed] { display: flex; flex-direction: column; align-items: end; gap: 4px; font-size: 0.9em; }
[part~=entry] {
  display: flex; gap: 0.4em; max-width: 100%; padding: 4px 10px; border-left: 3px solid transparent;
  border-radius: var(--bitplay-radius, 8px); background: var(--bitplay-panel, #171b24e8); white-space: nowrap;
}
b { max-width: min(10em, 28vw); overflow: hidden; text-overflow: ellipsis; font-weight: 600; }
[part=verb] { color: var(--bitplay-muted, #a3abba); }
[part~=downed] [part=verb] { color: var(--bitplay-warning, #ffd479); }
[part~=won] { border-color: var(--bitplay-accent, #2f6fdb); }
[part~=lost] { border-color: var(--bitplay-danger, #ff6b5e); }
@media (max-width: 560px) { :host { top: 108px; } }
`

export const SCOREBOARD_STYLE = `${SHARED}
:host {
  inset: 0; z-index: var(--bitplay-scoreboard-z, 460); display: flex; flex-direction: column; align-items: center;
  gap: 8px; padding: 12px; font-variant-numeric: tabular-nums; pointer-events: none;
}
[part=toggle] { display: flex; flex: none; align-items: center; gap: 16px; padding: 4px 16px; pointer-events: auto; }
[part=toggle] *, [part~=tally] span { pointer-events: none; white-space: nowrap; }
[part~=tally] { display: flex; align-items: center; gap: 8px; }
[part~=tally]:last-child { flex-direction: row-reverse; }
[part~=tally] span { max-width: min(8em, 15vw); overflow: hidden; text-overflow: ellipsis; }
[part~=tally] b, [part~=side] b { font-size: 1.25em; }
[part=clock], small, thead { color: var(--bitplay-muted, #a3abba); }
[part=panel] {
  width: min(56em, 100%); padding: 16px 20px; border: 1px solid #ffffff24; border-radius: var(--bitplay-radius, 8px);
  background: var(--bitplay-panel, #171b24); overflow: auto; pointer-events: auto;
}
[part=title] { margin-bottom: 10px; font-size: 1.4em; text-align: center; overflow-wrap: anywhere; }
[part=tables] {
  display: grid; grid-template-columns: repeat(auto-fit, minmax(min(20em, 100%), 1fr)); gap: 16px 24px; align-items: start;
}
table { width: 100%; border-collapse: collapse; color: inherit; font: inherit; }
[part~=side] {
  display: flex; align-items: baseline; gap: 10px; padding: 4px 8px; border-bottom: 2px solid var(--bitplay-accent, #2f6fdb); font-weight: 700;
}
[part~=side] b { margin-left: auto; }
thead { font-size: 0.75em; }
th, td { padding: 5px 8px; font-weight: inherit; text-align: right; white-space: nowrap; }
th:first-child { width: 100%; max-width: 0; overflow: hidden; text-align: left; text-overflow: ellipsis; }
[part~=row] { border-top: 1px solid #ffffff14; }
[part~=local] { background: color-mix(in srgb, var(--bitplay-accent, #2f6fdb) 35%, transparent); font-weight: 600; }
@media (max-width: 560px) { [part=toggle] { margin-top: 44px; } }
`
