import { coreOf, data, defineRequest, has, refuse, request, transact, type Refusal, type Result } from '@bitplay/core'
import {
  checkOptions,
  checkValue,
  exists,
  is,
  isAuthority,
  noEntity,
  NOT_AUTHORITY,
  refuseValue,
  show,
  type Check,
  type Checks,
} from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { cheatsState, findCheats, type Cheat } from './state.ts'
import { noSuch } from './words.ts'

/** What a cheat did, in a sentence. */
export type CheatResult = Result<{ message: string }>

/** A cheat, as help lists it. */
export interface CheatInfo {
  /** The word that runs it. */
  readonly name: string
  /** Its arguments, such as `<item> [count]`; `''` if it takes none. */
  readonly usage: string
  /** One sentence on what it does. */
  readonly help: string
}

export const CheatRequest = defineRequest('cheats.run', { line: data('') }, { answer: { message: data('') } })

const OFF = Object.freeze(refuse('cheats.off', 'Cheats are off in this game.'))
const NAME: Check = {
  expected: 'one word in lower case',
  test: (name) => typeof name === 'string' && /^\S+$/.test(name) && name === name.toLowerCase(),
}
const CHECKS: Checks<Cheat> = {
  help: is.required(is.name),
  usage: is.string,
  complete: is.function,
  run: is.required(is.function),
}

/** Adds a cheat. Define it on clients too, for help and completion. Returns the function that removes it. */
export function defineCheat(world: World, name: string, cheat: Cheat): () => void {
  const { byName } = cheatsState(world)
  checkValue('defineCheat', 'the name', name, NAME)
  checkOptions('defineCheat', cheat, CHECKS)
  if (byName.has(name)) throw new Error(`defineCheat: this world has a cheat named ${show(name)} already`)
  const own = { ...cheat }
  byName.set(name, own)
  return () => {
    if (byName.get(name) === own) byName.delete(name)
  }
}

/** Runs a line such as `give gold 5` for a player. Like any action it trusts its caller, and does not ask `mayUse`. */
export function runCheat(world: World, player: number, line: string): CheatResult {
  const cheats = findCheats(world)
  if (!cheats) return OFF
  if (!isAuthority(world)) return NOT_AUTHORITY
  if (!exists(world, player)) return noEntity(player)
  if (!has(world, player, coreOf(world).Player)) return refuse('core.no-player', `Entity ${player} is no player.`)
  const refusal = refuseValue('line', line, is.string)
  if (refusal) return refusal
  const [name, ...args] = line.trim().split(/\s+/)
  const cheat = cheats.byName.get(name.toLowerCase())
  if (!cheat) return noCheat(world, name)
  if (args.length > 0 && !cheat.usage) return refuse('cheats.usage', `${name} takes no arguments.`)
  return transact(world, () => toCheatResult(name, cheat.run(player, args)))
}

export function noCheat(world: World, name: string): Refusal {
  const names = getCheats(world).map((cheat) => cheat.name)
  return refuse('cheats.unknown', noSuch('cheat', name, names))
}

/** One line of help for each. */
export function describeCheats(cheats: readonly CheatInfo[]): string {
  return cheats.map(({ name, usage, help }) => `${`${name} ${usage}`.trim()}: ${help}`).join('\n')
}

function toCheatResult(name: string, answer: ReturnType<Cheat['run']> | undefined): CheatResult {
  if (answer?.ok === false && is.name.test(answer.reason) && is.string.test(answer.message)) return answer
  if (answer?.ok === true && is.string.test(answer.message ?? ''))
    return { ok: true, message: answer.message ?? 'Done.' }
  return refuse(
    'core.bad-answer',
    `The cheat ${name} must return a result such as OK or refuse(...), got ${show(answer)}.`,
  )
}

/** Asks the authority to run a line. It does if `mayUse` accepts the player. */
export async function requestCheat(world: World, player: number, line: string): Promise<CheatResult> {
  if (!findCheats(world)) return OFF
  const result = await request(world, player, CheatRequest, { line })
  if (result.ok || result.reason !== 'cheats.no-access' || !/^\s*help(\s|$)/i.test(line)) return result
  // From the asker's own list, so that the server's other cheats stay unknown.
  const message = `${result.message} Where they are allowed, there are:\n${describeCheats(getCheats(world))}`
  return { ...result, message }
}

/** The world's cheats, by name. Empty unless they are installed. */
export function getCheats(world: World): CheatInfo[] {
  const cheats = [...(findCheats(world)?.byName ?? [])].map(([name, { usage = '', help }]) => ({ name, usage, help }))
  return cheats.sort((a, b) => (a.name < b.name ? -1 : 1))
}

/** The whole lines that a partly typed one could become, by finishing its last word. */
export function completeCheat(world: World, line: string): string[] {
  const words = line.trimStart().split(/\s+/)
  const typed = words.pop() ?? ''
  const [name, ...args] = words
  const choices =
    words.length === 0
      ? getCheats(world).map((cheat) => cheat.name)
      : (findCheats(world)?.byName.get(name.toLowerCase())?.complete?.(args) ?? [])
  return choices
    .filter((word) => word.toLowerCase().startsWith(typed.toLowerCase()))
    .map((word) => [...words, word].join(' '))
}
