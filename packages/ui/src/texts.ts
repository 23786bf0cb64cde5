import type { Refusal } from '@bitplay/core'
import type { MatchPhase } from '@bitplay/match'
import { toLabel, type ShownEntity } from './names.ts'

/** Every text of the elements. The prompt's own words come from the interactable, and pass through `prompt`. */
export interface UiTexts {
  /** Default "You died". */
  readonly title: string
  /** Default "Respawn in 3", from the whole seconds left. */
  readonly countdown: (seconds: number) => string
  /** When the wait is over. Default "Ready". */
  readonly ready: string
  /** Default "No lives left". */
  readonly outOfLives: string
  /** Names the list of points for a screen reader. Default "Respawn points". */
  readonly points: string
  /** Default "Respawn". */
  readonly respawn: string
  /** Words a refusal, in any element. Default: its `message`. */
  readonly refusal: (refusal: Pick<Refusal, 'reason' | 'message'>) => string
  /** Words a prompt. Default: its `text`. */
  readonly prompt: (prompt: { readonly action: string; readonly text: string }) => string
  /** The key that your game interacts with; `''` shows none. Default "E". */
  readonly interactKey: string
  /** Names the console, and its button. Default "Console". */
  readonly console: string
  /** Default "Type help. Tab completes." */
  readonly consoleHint: string
  /** Names a killer, a victim or a player. Default: its `playerId`, or "Someone". */
  readonly name?: (who: ShownEntity) => string
  /** Names a team, an effect or an equipment slot. Default: the last part of its tag, as "Red" for `team.red`. */
  readonly label?: (tag: string) => string
  /** Default "Killed by Ann". */
  readonly killedBy?: (name: string) => string
  /** Default "Respawning automatically in 5". */
  readonly autoRespawn?: (seconds: number) => string
  /** Default "The connection to the server is lost." */
  readonly linkLost?: string
  /** Default "Health". */
  readonly health?: string
  /** Default "Shield". */
  readonly shield?: string
  /** Default "Reloading". */
  readonly reloading?: string
  /** With `Infinity` for one who never bleeds out. Default "Down: 12 s left", or "Down". */
  readonly bleedingOut?: (seconds: number) => string
  /** What is left of an effect. Default "12 s". */
  readonly seconds?: (seconds: number) => string
  /** Default "Kill feed". */
  readonly killFeed?: string
  /** Stands between attacker and victim, or after a lone victim. Default "killed", "downed", "died" or "is down". */
  readonly feedVerb?: (entry: {
    readonly downed: boolean
    readonly attacker: ShownEntity | undefined
    readonly type?: string
  }) => string
  /** Default "Scoreboard". */
  readonly scoreboard?: string
  /** Default "Warm-up", "Round 2", "Overtime", "Round over" or "Match over". */
  readonly phase?: (match: { readonly phase: MatchPhase; readonly round: number }) => string
  /** Default "Red wins". */
  readonly winner?: (name: string) => string
  /** Default "Draw". */
  readonly draw?: string
  /** Default "Rounds won: 2". */
  readonly roundsWon?: (wins: number) => string
  /** Default "Player". */
  readonly player?: string
  /** Default "Score". */
  readonly score?: string
  /** Default "Kills". */
  readonly kills?: string
  /** Default "Deaths". */
  readonly deaths?: string
  /** Default "Assists". */
  readonly assists?: string
  /** Default "Inventory". */
  readonly inventory?: string
  /** Default "Equipment". */
  readonly equipment?: string
  /** Default "Carried". */
  readonly carried?: string
  /** Names an open chest or bag, from its entity. Default "Container". */
  readonly container?: (holder: number) => string
  /** Default "Weight 12.5 / 30", or "Weight 12.5" without a limit. */
  readonly weight?: (weight: number, maxWeight: number) => string
  /** Default "Drag an item, or pick it up and choose a slot." */
  readonly inventoryHint?: string
  /** Default "Empty". */
  readonly emptySlot?: string
  /** Default "Amount". */
  readonly amount?: string
  /** Default "Split". */
  readonly split?: string
  /** Default "Rotate". */
  readonly rotate?: string
  /** Default "Equip". */
  readonly equip?: string
  /** Default "Move". */
  readonly move?: string
  /** Default "Open". */
  readonly open?: string
  /** Default "Drop". */
  readonly drop?: string
  /** Default "Sort". */
  readonly sort?: string
  /** Default "Take all". */
  readonly takeAll?: string
  /** Default "Close". */
  readonly close?: string
}

/** With the defaults filled in. */
export type Texts = Required<UiTexts>

const PHASES = { warmUp: 'Warm-up', overtime: 'Overtime', roundOver: 'Round over', over: 'Match over' }

export const DEFAULT_TEXTS: Texts = Object.freeze<Texts>({
  title: 'You died',
  countdown: (seconds) => `Respawn in ${seconds}`,
  ready: 'Ready',
  outOfLives: 'No lives left',
  points: 'Respawn points',
  respawn: 'Respawn',
  refusal: ({ message }) => message,
  prompt: ({ text }) => text,
  interactKey: 'E',
  console: 'Console',
  consoleHint: 'Type help. Tab completes.',
  name: ({ playerId }) => playerId || 'Someone',
  label: toLabel,
  killedBy: (name) => `Killed by ${name}`,
  autoRespawn: (seconds) => `Respawning automatically in ${seconds}`,
  linkLost: 'The connection to the server is lost.',
  health: 'Health',
  shield: 'Shield',
  reloading: 'Reloading',
  bleedingOut: (seconds) => (seconds === Infinity ? 'Down' : `Down: ${seconds} s left`),
  seconds: (seconds) => `${seconds} s`,
  killFeed: 'Kill feed',
  feedVerb: ({ downed, attacker }) => (attacker ? (downed ? 'downed' : 'killed') : downed ? 'is down' : 'died'),
  scoreboard: 'Scoreboard',
  phase: ({ phase, round }) => (phase === 'playing' ? `Round ${round}` : PHASES[phase]),
  winner: (name) => `${name} wins`,
  draw: 'Draw',
  roundsWon: (wins) => `Rounds won: ${wins}`,
  player: 'Player',
  score: 'Score',
  kills: 'Kills',
  deaths: 'Deaths',
  assists: 'Assists',
  inventory: 'Inventory',
  equipment: 'Equipment',
  carried: 'Carried',
  container: () => 'Container',
  weight: (weight, max) => `Weight ${Number(weight.toFixed(2))}${max < Infinity ? ` / ${max}` : ''}`,
  inventoryHint: 'Drag an item, or pick it up and choose a slot.',
  emptySlot: 'Empty',
  amount: 'Amount',
  split: 'Split',
  rotate: 'Rotate',
  equip: 'Equip',
  move: 'Move',
  open: 'Open',
  drop: 'Drop',
  sort: 'Sort',
  takeAll: 'Take all',
  close: 'Close',
})
