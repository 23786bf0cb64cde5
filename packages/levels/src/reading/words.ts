// The words by which designers commonly call things.

import type { LevelKind } from './kinds.ts'

/** What people join to a word without a gap, as in `playerspawn`, `startpos` and `frontdoor`. */
const WHOSE = '(?:players?|team|hero|red|blue|level|game|map|p)?'
const PLACE = '(?:points?|pos|positions?|loc|locations?|spots?|areas?|zones?|pads?|markers?|tiles?|players?|red|blue)?'
const WHICH = '(?:front|back|side|main|exit|entry|locked|secret|boss|cellar|house|wood|wooden|iron|metal|sliding)?'

export const COLLISION = /\b(collisions?|colliders?|collides?|collidables?)\b|^collision/

const PATTERNS: readonly (readonly [LevelKind, RegExp])[] = [
  ['pickup', /pick ?ups?\b/],
  ['capturePoint', /\b(capture|control) ?(points?|zones?|areas?)\b/],
  ['zone', /\b(zones?|triggers?)\b/],
  ['door', new RegExp(`\\b${WHICH}door(way)?s?\\b`)],
  ['flag', /\b(red|blue|team)?flags?\b/],
  ['chest', /\b(treasure|loot)?chests?\b/],
  ['point', new RegExp(`\\b${WHOSE}re ?spawn`)],
  ['start', new RegExp(`(?<!\\bre )\\b${WHOSE}(spawn|start(s|ing)?${PLACE}\\b)`)],
  ['lowWall', /^fences?$|\b(half|low) ?(walls?|collisions?)\b/],
  ['wall', /\bwalls?\b/],
  ['wall', COLLISION],
]

/** A "start camera" is a camera, and a "door switch" is a switch. */
const ACCESSORY = /\b(start|spawn|respawn|door) (cam|camera|sign|button|switch|switche|lever|sound|music)s?$/

/** The same words anywhere in a longer one. */
const FRAGMENTS: readonly (readonly [noun: string, RegExp])[] = [
  ['door', /(?<!\bin|\bout)door(way)?s?\b/],
  ['respawn point', /respawn/],
  ['start', /(?<!re|\bre |\bde)spawn|(?<!\bre)start/],
]

/** `PlayerStart_02` as `player start`. */
export function wordsOf(label: string): string {
  return label
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/\P{L}+/gu, ' ')
    .trim()
}

/** The kinds that a label's whole words name. */
export function kindsIn(label: string): LevelKind[] {
  // Split with and without camel case, so that both `PlayerStart` and `sPaWn` match.
  const spellings = [wordsOf(label), wordsOf(label.toLowerCase())]
  const rest = ACCESSORY.test(spellings[0]) ? [spellings[0].replace(ACCESSORY, '')] : spellings
  const kinds = PATTERNS.filter(([, pattern]) => rest.some((words) => pattern.test(words))).map(([kind]) => kind)
  return kinds.includes('point') ? kinds.filter((kind) => kind !== 'start') : kinds
}

/** What a part of one of a label's words names, such as `door` for "trapdoor". */
export function hintIn(label: string): string | undefined {
  const words = wordsOf(label)
  return ACCESSORY.test(words) ? undefined : FRAGMENTS.find(([, pattern]) => pattern.test(words))?.[0]
}

/** Whether a label has several words, and so may only mention a kind, as "Start the quest" does. `PlayerStart` has one. */
export function isPhrase(label: string): boolean {
  return /\p{L}\s+\p{L}/u.test(label)
}
