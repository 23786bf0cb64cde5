import { onDeath, onRevival } from '@bitplay/combat'
import {
  addSystem,
  attach,
  batch,
  getController,
  getPlayer,
  getPlayers,
  getPosition,
  onRollback,
  tagName,
  write,
} from '@bitplay/core'
import {
  channelOf,
  checkEntity,
  checkOptions,
  EntitySet,
  follow,
  handleOf,
  Hooks,
  is,
  joinSaves,
  onDeadlinesRun,
  onPlayChanged,
  onPlayerAdded,
  whenInstalled,
} from '@bitplay/core/plugin'
import type { RespawnRule } from '@bitplay/rules'
import { onSpawn } from '@bitplay/spawning'
import type { World } from 'bitecs'
import { createTables, type Respawn } from './components.ts'
import { Respawned, RespawnStateChanged } from './events.ts'
import { isCorpse, joinOptionalPlugins } from './lifecycle/characters.ts'
import { enforceProtection } from './lifecycle/protection.ts'
import { registerRespawnRequest } from './lifecycle/requests.ts'
import { respawnDue, respawnSystem } from './lifecycle/respawn-system.ts'
import { beginWait, endWait, isWaiting, noteSpawn, respawnerOf, waitIfDead } from './lifecycle/status.ts'
import { joinLoading } from './loading.ts'
import { checkRule } from './points/rule-checks.ts'
import { finishSettings, type RespawnSettings } from './settings.ts'
import { respawnPlugin, respawnState, type RespawnWorld } from './state.ts'

/** The options of `addRespawn`. */
export interface RespawnOptions {
  /** A rule for this one alone. Default: the world's. */
  rule?: RespawnRule
}

/** Sets up the wait after a death and the way back. Needs `installCore`; other packages may come before or after. */
export function installRespawn(world: World, options?: Partial<RespawnSettings>): Respawn {
  return respawnPlugin.install(world, options, (given) => createState(world, finishSettings(given)), connect).installed
}

function connect(world: World, state: RespawnWorld): void {
  const { due, installed } = state
  const { settings } = installed
  joinOptionalPlugins(state)
  if (settings.allPlayers) addToAllPlayers(state)
  follow(world, installed.RespawnState, (controller) => {
    if (due.has(controller) && !(isWaiting(state, controller) && installed.RespawnState.lives[controller] !== 0))
      callOff(state, controller)
  })
  onDeadlinesRun(world, () => respawnDue(state))
  followCharacters(state)
  joinLoading(state)
  if (settings.protection > 0) whenInstalled(world, 'combat', () => enforceProtection(state))
  registerRespawnRequest(world, settings.allowChoice)
  addSystem(world, respawnSystem)
}

/** A check inside another's respawn may only be trying out the revival. */
function callOff({ world, due }: RespawnWorld, controller: number): void {
  due.delete(controller)
  onRollback(world, () => due.add(controller))
}

function createState(world: World, settings: RespawnSettings): RespawnWorld {
  const tables = createTables(world, settings)
  const { RespawnState, RespawnPoint, SpawnProtection } = tables.installed
  const handle = handleOf(world, RespawnState)
  return {
    ...tables,
    world,
    handle,
    columns: {
      autoAt: handle.column('autoAt'),
      failure: handle.column('failure'),
      lastPoint: handle.column('lastPoint'),
    },
    protectionHandle: handleOf(world, SpawnProtection),
    lastSpawnHandle: handleOf(world, tables.LastSpawn),
    stateChanged: channelOf(world, RespawnStateChanged),
    respawned: channelOf(world, Respawned),
    optional: {},
    queued: handleOf(world, tables.Queued).members(),
    due: new EntitySet(),
    points: handleOf(world, RespawnPoint).members(),
    findPoint: handleOf(world, RespawnPoint).indexBy((eid) => tagName(world, RespawnPoint.id[eid])),
    vetoes: new Hooks(),
    finder: undefined,
    choosers: new Map(),
  }
}

function addToAllPlayers(state: RespawnWorld): void {
  const { world, handle, installed } = state
  const addState = (player: number): void => {
    if (!handle.has(player)) attach(world, player, installed.RespawnState)
  }
  const join = (player: number): void => {
    addState(player)
    waitIfDead(state, player)
  }
  batch(world, () => getPlayers(world).forEach(join))
  onPlayerAdded(world, join)
  const add = (eid: number): void => {
    if (getPlayer(world, eid) === eid) addState(eid)
  }
  joinSaves(world, { backfill: { component: installed.RespawnState, add } })
}

/** Keeps each controller's state in step with what other packages do to its character. */
function followCharacters(state: RespawnWorld): void {
  const { world } = state
  const revived = (character: number): void => endWait(state, respawnerOf(state, character))
  onRevival(world, revived)
  onDeath(world, (character) => {
    const controller = respawnerOf(state, character)
    if (controller !== 0) beginWait(state, controller)
  })
  // For a character without health, coming back into play is the revival.
  onPlayChanged(world, (character, inPlay) => {
    if (inPlay && !isCorpse(state, character)) revived(character)
  })
  onSpawn(world, (character) => {
    const controller = respawnerOf(state, character)
    const position = controller === 0 ? undefined : getPosition(world, character)
    if (position) noteSpawn(state, controller, position)
  })
}

/** What `installRespawn` returned. */
export function respawnOf(world: World): Respawn {
  return respawnState(world).installed
}

/**
 * Lets an AI controller or a player respawn; given a character, its controller, or itself if it has none. For one
 * that respawns already, it only replaces the rule: a wait runs on. Returns `eid`.
 */
export function addRespawn(world: World, eid: number, options: RespawnOptions = {}): number {
  const state = respawnState(world)
  const { installed, handle } = state
  checkEntity(world, 'addRespawn', eid)
  checkOptions('addRespawn', options, { rule: is.object })
  checkRule('addRespawn', options.rule)
  const controller = getController(world, eid) || eid
  const put = handle.has(controller) ? write : attach
  batch(world, () => {
    put(world, controller, installed.RespawnState, { rule: options.rule ?? null })
    waitIfDead(state, controller)
  })
  return eid
}
