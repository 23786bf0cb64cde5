// What a person types into the console, and reads there.

import { refuse, type Refusal, type Result } from '@bitplay/core'
import { show } from '@bitplay/core/plugin'
import type { CheatResult } from './commands.ts'

const MAX_LISTED = 30

/** The actions speak of a target or an entity; a cheat's is always the one who typed it. */
const ABOUT_YOU: Readonly<Record<string, string>> = {
  'combat.alive': 'You are alive.',
  'combat.dead': 'You are dead. Try revive.',
  'combat.no-health': 'You have no health.',
  'core.dead': 'You are dead. Try revive.',
  'inventory.no-inventory': 'You have no inventory.',
}

/** The choice that a word names: the exact one, or else the only one that differs in case alone. */
export function findChoice<T extends string>(choices: readonly T[], word = ''): T | undefined {
  const alike = choices.filter((choice) => choice.toLowerCase() === word.toLowerCase())
  return alike.length === 1 ? alike[0] : alike.find((choice) => choice === word)
}

export function listChoices(choices: readonly string[]): string {
  const more = choices.length - MAX_LISTED
  return `${choices.slice(0, MAX_LISTED).join(', ') || 'none'}${more > 0 ? `, and ${more} more` : ''}`
}

/** Says that a word names nothing, and what it could name. */
export function noSuch(what: string, word: string, choices: readonly string[]): string {
  const choose = choices.length > 0 ? `Choose from: ${listChoices(choices)}.` : 'This game has none.'
  return `There is no ${what} ${show(word)}. ${choose}`
}

/** An action's result in a person's words. `refusals` has those for this cheat's own arguments, by reason. */
export function said(result: Result, message: string, refusals: Readonly<Record<string, string>> = {}): CheatResult {
  if (result.ok) return { ok: true, message }
  return { ...result, message: refusals[result.reason] ?? ABOUT_YOU[result.reason] ?? result.message }
}

export function usage(form: string): Refusal {
  return refuse('cheats.usage', `Usage: ${form}`)
}
