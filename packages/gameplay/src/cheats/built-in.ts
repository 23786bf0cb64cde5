import { combatOf, heal, isAlive, kill, revive, setInvulnerable } from '@bitplay/combat'
import { distanceBetween, getCharacter, getPosition, has, OK, refuse, type Result } from '@bitplay/core'
import { createEntity, handleOf } from '@bitplay/core/plugin'
import { countItems, getItemIds, giveItem } from '@bitplay/inventory'
import { locksOf, operateDoor } from '@bitplay/locks'
import {
  addRespawn,
  addRespawnPoint,
  checkTakeAll,
  deathBagsOf,
  getRespawnPoints,
  reportDeath,
  respawnOf,
  takeAll,
} from '@bitplay/respawn'
import { DOOR_ACTIONS } from '@bitplay/rules'
import { teamsOf } from '@bitplay/teams'
import type { World } from 'bitecs'
import { describeCheats, getCheats, noCheat, type CheatResult } from './commands.ts'
import type { Cheat, CheatsSettings } from './state.ts'
import { joinTeam, listTeams } from './team.ts'
import { findChoice, noSuch, said, usage } from './words.ts'

const GRANTS = ['respawn', 'locks']
const SWITCH = ['on', 'off']

/** Throws, naming the call to make, if a package that they need is missing. */
export function builtInCheats(world: World, settings: CheatsSettings): Record<string, Cheat> {
  for (const installed of [teamsOf, combatOf, respawnOf]) installed(world)
  const { Door } = locksOf(world)
  const { DeathBag } = deathBagsOf(world)
  const cheats: Record<string, Cheat> = {
    help: {
      help: 'Lists the cheats, or explains one.',
      usage: '[cheat]',
      complete: first(() => getCheats(world).map(({ name }) => name)),
      run: (_, [name]) => help(world, name?.toLowerCase()),
    },
    grant: {
      help: 'Gives you respawning and the example key, or one of the two.',
      usage: '[respawn|locks]',
      complete: first(() => GRANTS),
      run: (player, args) =>
        grant(world, player, args.length > 0 ? args.map((word) => word.toLowerCase()) : GRANTS, settings.key),
    },
    give: {
      help: 'Gives you an item.',
      usage: '<item> [count]',
      complete: first(() => getItemIds(world)),
      run: (player, [item, count = '1']) =>
        item === undefined ? usage('give <item> [count]') : give(world, player, item, count),
    },
    kill: { help: 'Kills your character.', run: (player) => said(kill(world, player), 'Killed.') },
    revive: { help: 'Brings you back where you lie.', run: (player) => said(revive(world, player), 'Revived.') },
    heal: {
      help: 'Heals you, fully unless you say by how much.',
      usage: '[points]',
      run: (player, [points]) =>
        said(heal(world, player, Number(points ?? Number.MAX_VALUE)), 'Healed.', {
          'core.bad-argument': `"${points}" is no number of points. Try heal 25, or heal alone.`,
        }),
    },
    god: {
      help: 'Makes you invulnerable, or mortal again.',
      usage: '[on|off]',
      complete: first(() => SWITCH),
      run(player, [typed = isGod(world, player) ? 'off' : 'on']) {
        const word = findChoice(SWITCH, typed)
        if (!word) return usage('god [on|off]')
        return said(setInvulnerable(world, player, word === 'on' ? Infinity : 0), `God mode is ${word}.`)
      },
    },
    team: {
      help: 'Puts you in a team, such as enemy, or with none in no team.',
      usage: '<team|none>',
      complete: first(() => listTeams(world, settings)),
      run: (player, [name]) =>
        name === undefined
          ? usage(`team <${listTeams(world, settings).join('|')}>`)
          : joinTeam(world, player, name, settings),
    },
    'take-bag': {
      help: 'Empties the nearest death bag that you can take from.',
      run(player) {
        const all = handleOf(world, DeathBag).list()
        const available = all.filter((bag) => checkTakeAll(world, player, bag).ok)
        // With none available, the nearest says why.
        return withNearest(world, player, available.length > 0 ? available : all, 'bag', (bag) =>
          said(takeAll(world, player, bag), 'Took what fits.'),
        )
      },
    },
    door: {
      help: 'Works the nearest door, without a key.',
      usage: `<${DOOR_ACTIONS.join('|')}>`,
      complete: first(() => DOOR_ACTIONS),
      run(player, [word]) {
        const action = findChoice(DOOR_ACTIONS, word)
        if (!action) return usage(`door <${DOOR_ACTIONS.join('|')}>`)
        return withNearest(world, player, handleOf(world, Door).list(), 'door', (door) =>
          operateDoor(world, door, action, { by: player, useKey: false }),
        )
      },
    },
  }
  return Object.fromEntries(Object.entries(cheats).map(([name, cheat]) => [name, withoutExtraWords(name, cheat)]))
}

/** A built-in cheat takes at most as many words as its usage shows. */
function withoutExtraWords(name: string, cheat: Cheat): Cheat {
  const { usage: form = '', run } = cheat
  const most = form.split(' ').length
  return { ...cheat, run: (player, args) => (args.length > most ? usage(`${name} ${form}`) : run(player, args)) }
}

function first(choices: () => readonly string[]): Cheat['complete'] {
  return (args) => (args.length === 0 ? choices() : [])
}

function help(world: World, name: string | undefined): CheatResult {
  const cheats = getCheats(world).filter((cheat) => name === undefined || cheat.name === name)
  return cheats.length === 0 ? noCheat(world, name ?? '') : { ok: true, message: describeCheats(cheats) }
}

function give(world: World, player: number, word: string, count: string): CheatResult {
  const items = getItemIds(world)
  const item = findChoice(items, word)
  const unknown = noSuch('item', word, items)
  return said(giveItem(world, player, item ?? word, Number(count)), `Gave ${Number(count)} ${item}.`, {
    'inventory.unknown-item': unknown,
    'core.bad-argument': item ? `"${count}" is no count that can be given. Try give ${item} 5.` : unknown,
  })
}

function grant(world: World, player: number, parts: readonly string[], key: string): CheatResult {
  if (parts.some((part) => !GRANTS.includes(part))) return usage('grant [respawn|locks]')
  if (parts.includes('respawn')) grantRespawn(world, player)
  const given = parts.includes('locks') && countItems(world, player, key) === 0 ? giveItem(world, player, key) : OK
  return said(given, `Granted ${parts.map((part) => (part === 'locks' ? key : 'respawning')).join(' and ')}.`, {
    'inventory.unknown-item': `This game has no item "${key}" to grant. Try grant respawn.`,
  })
}

function grantRespawn(world: World, player: number): void {
  if (!has(world, player, respawnOf(world).RespawnState)) {
    addRespawn(world, player)
    // Nobody began a wait for one who died without respawning.
    if (has(world, getCharacter(world, player), combatOf(world).Health) && !isAlive(world, player))
      reportDeath(world, player)
  }
  const position = getPosition(world, player)
  if (!position || getRespawnPoints(world).length > 0) return
  addRespawnPoint(world, createEntity(world), { id: 'granted', name: 'Granted point', position })
}

/** An invulnerability that runs out is the game's, and not god mode. */
function isGod(world: World, player: number): boolean {
  const { Invulnerable } = combatOf(world)
  const body = handleOf(world, Invulnerable).holderOf(player)
  return body !== 0 && Invulnerable.until[body] === Infinity
}

function withNearest(
  world: World,
  player: number,
  entities: readonly number[],
  what: string,
  use: (eid: number) => Result,
): Result {
  const here = getPosition(world, player)
  if (!here) return refuse('cheats.nothing-near', `You are nowhere, so no ${what} is near.`)
  const away = (eid: number): number => distanceBetween(here, getPosition(world, eid) ?? [Infinity, 0, 0])
  const nearest = entities.reduce((best, eid) => (best === 0 || away(eid) < away(best) ? eid : best), 0)
  return nearest === 0 ? refuse('cheats.nothing-near', `There is no ${what}.`) : use(nearest)
}
