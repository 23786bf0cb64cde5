import { onDeath, onRevival } from '@bitplay/combat'
import { addSystem, attach, createComponent, f64, getPlayers, getPosition, write } from '@bitplay/core'
import {
  checkEntity,
  checkOptions,
  controllerOf,
  EntitySet,
  Hooks,
  installPackage,
  is,
  membersOf,
  NameIndex,
  storeOf,
  type CoreState,
} from '@bitplay/core/internal'
import { joinSaves, onDeadlinesRun, onPlayChanged, onPlayerAdded, whenInstalled } from '@bitplay/core/plugin'
import type { RespawnRule } from '@bitplay/rules'
import { onSpawn } from '@bitplay/spawning'
import type { World } from 'bitecs'
import { isCorpse } from './lifecycle/characters.ts'
import {
  LAST_SPAWN,
  LIVES_RANGE,
  POINT_LABEL,
  QUEUED,
  RESPAWN_POINT,
  RESPAWN_STATE,
  SPAWN_PROTECTION,
  validateLabel,
  validatePoint,
  validateState,
  type RespawnPointComponent,
  type RespawnStateComponent,
  type SpawnProtectionComponent,
} from './components.ts'
import { joinLoading } from './loading.ts'
import { enforceProtection } from './lifecycle/protection.ts'
import { registerRespawnRequest } from './lifecycle/requests.ts'
import { respawnDue, respawnSystem } from './lifecycle/respawn-system.ts'
import { checkRule } from './points/rule-checks.ts'
import { checkSettings, type RespawnSettings } from './settings.ts'
import { $respawn, respawnState, type RespawnWorld } from './state.ts'
import { beginWait, endWait, isWaiting, noteSpawn, respawnerOf } from './lifecycle/status.ts'

/** The components and settings of respawn in one world. */
export interface Respawn {
  /** On each player or AI that respawns. `getRespawnState` reads it. */
  readonly RespawnState: RespawnStateComponent
  /** On each point. `getRespawnPoints` reads it. */
  readonly RespawnPoint: RespawnPointComponent
  /** On a character while it is protected. */
  readonly SpawnProtection: SpawnProtectionComponent
  /** What it was installed with, and the defaults for the rest. */
  readonly settings: RespawnSettings
}

/** The options of `addRespawn`. */
export interface RespawnOptions {
  /** A rule for this one alone. Default: the world's. */
  rule?: RespawnRule
}

/** Sets up the wait after a death and the way back. Needs `installCore`; other packages may come before or after. */
export function installRespawn(world: World, options?: Partial<RespawnSettings>): Respawn {
  const settings = checkSettings(options)
  const state = installPackage(world, $respawn, 'installRespawn', (core) => createState(core, settings))
  const { store, due, installed } = state
  if (settings.allPlayers) {
    const addState = (player: number): void => {
      if (store.has[player] !== 1) attach(world, player, installed.RespawnState)
    }
    getPlayers(world).forEach(addState)
    onPlayerAdded(world, addState)
    // The save may be from before the game had respawn.
    joinSaves(world, { afterLoad: () => getPlayers(world).forEach(addState) })
  }
  store.followers.add((controller) => {
    if (!isWaiting(state, controller) || installed.RespawnState.lives[controller] === 0) due.delete(controller)
  })
  onDeadlinesRun(world, () => respawnDue(state))
  followCharacters(state)
  joinLoading(state)
  if (settings.protection > 0) whenInstalled(world, 'combat', () => enforceProtection(state))
  registerRespawnRequest(world, settings.allowChoice)
  addSystem(world, respawnSystem)
  return installed
}

function createState(core: CoreState, settings: RespawnSettings): RespawnWorld {
  const { world } = core
  const fields = { ...RESPAWN_STATE, lives: f64(settings.lives, LIVES_RANGE) }
  const RespawnState = createComponent(world, 'respawn.state', fields, {
    replicate: 'owner',
    validate: validateState,
  })
  const RespawnPoint = createComponent(world, 'respawn.point', RESPAWN_POINT, {
    replicate: 'all',
    validate: validatePoint,
  })
  const SpawnProtection = createComponent(world, 'respawn.protection', SPAWN_PROTECTION, { replicate: 'all' })
  const Queued = createComponent(world, 'respawn.queued', QUEUED)
  return {
    core,
    installed: Object.freeze({ RespawnState, RespawnPoint, SpawnProtection, settings }),
    store: storeOf(RespawnState),
    protectionStore: storeOf(SpawnProtection),
    LastSpawn: createComponent(world, 'respawn.last-spawn', LAST_SPAWN),
    Queued,
    queued: membersOf(Queued),
    due: new EntitySet(),
    points: membersOf(RespawnPoint),
    pointsById: new NameIndex(storeOf(RespawnPoint), (eid) => core.tags.names[RespawnPoint.id[eid]]),
    PointLabel: createComponent(world, 'respawn.point-label', POINT_LABEL, {
      replicate: 'all',
      validate: validateLabel,
    }),
    choosers: new Map(),
    onDeath: new Hooks(),
  }
}

/** Keeps each controller's state in step with what other packages do to its character. */
function followCharacters(state: RespawnWorld): void {
  const { core } = state
  const { world } = core
  const revived = (character: number): void => endWait(state, respawnerOf(state, character))
  onRevival(world, revived)
  onDeath(world, (character) => {
    const controller = respawnerOf(state, character)
    if (controller !== 0) beginWait(state, controller)
  })
  // For a character without health, coming back into play is the revival.
  onPlayChanged(world, (character, inPlay) => {
    if (inPlay && !isCorpse(world, character)) revived(character)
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
  const { core, installed, store } = respawnState(world)
  checkEntity(core, 'addRespawn', eid)
  checkOptions('addRespawn', options, { rule: is.object })
  checkRule('addRespawn', options.rule)
  const controller = controllerOf(core, eid) || eid
  const put = store.has[controller] === 1 ? write : attach
  put(world, controller, installed.RespawnState, { rule: options.rule ?? null })
  return eid
}
