import { detach, emit, getTime, tagName, write } from '@bitplay/core'
import { joinSaves, onReplaced, show, sortBySerial, type Loaded, type SavedWorld } from '@bitplay/core/plugin'
import { roundTime, type RespawnRule } from '@bitplay/rules'
import { RespawnStateChanged } from './events.ts'
import { readStatus, waitIfDead } from './lifecycle/status.ts'
import { BUILT_IN_RULES } from './points/rule-checks.ts'
import type { RespawnWorld } from './state.ts'

/** Audits saves, repairs entities that a save lacks, and emits the state changes that a load caused. */
export function joinLoading(state: RespawnWorld): void {
  joinSaves(state.world, {
    audit: (saved) => auditPoints(state, saved) ?? auditWaits(state, saved),
    adapt(loaded) {
      for (const controller of loaded.kept(state.installed.RespawnState)) {
        // First, since a wait that begins now is on this world's clock.
        if (loaded.saved.isExport) moveWait(state, controller, loaded.clockShift)
        waitIfDead(state, controller)
      }
    },
    afterLoad(loaded) {
      dropDuplicatePoints(state, loaded)
      rewindWaits(state)
    },
  })
  onReplaced(state.world, state.installed.RespawnState, (player, [before = { phase: 'alive', deaths: 0 }]) => {
    if (!state.handle.has(player)) return
    const { phase, deaths } = readStatus(state, player)
    if (phase === before.phase && deaths === before.deaths) return
    emit(state.world, RespawnStateChanged, { player, phase, deaths })
  })
}

function auditPoints({ installed }: RespawnWorld, saved: SavedWorld): string | undefined {
  const points = saved.rows(installed.RespawnPoint)
  const ids = new Set<string>()
  for (let row = 0; row < points.count; row++) {
    const id = points.get(row, 'id')
    if (ids.has(id)) return `two respawn points have the id ${show(id)}`
    ids.add(id)
  }
  return undefined
}

/** A wait beside a living character is no fault: `setCharacter` can give the dead a spectator's body. */
function auditWaits(state: RespawnWorld, saved: SavedWorld): string | undefined {
  const waits = saved.rows(state.installed.RespawnState)
  for (let row = 0; row < waits.count; row++) {
    if (waits.get(row, 'phase') === 'dead' && waits.get(row, 'diedAt') > saved.time)
      return `${saved.describe(waits.owners[row])} died later than the save was made`
    reportUnknownRule(state, saved, waits.get(row, 'rule'))
  }
  return undefined
}

function reportUnknownRule(state: RespawnWorld, saved: SavedWorld, rule: RespawnRule | null | undefined): void {
  if (typeof rule?.type !== 'string') return
  if (BUILT_IN_RULES.has(rule.type)) reportUnknownRule(state, saved, rule.fallback)
  else if (!state.choosers.has(rule.type)) saved.reportUnknown('respawn rule', rule.type)
}

/** An edited level, or the world that a player comes to, may use a point's id. Set-up's point wins, and then the oldest. */
function dropDuplicatePoints({ world, installed: { RespawnPoint }, points }: RespawnWorld, loaded: Loaded): void {
  const { isSetUp, saved, reportAdapted } = loaded
  const isLate = (eid: number): number => Number(!isSetUp(eid))
  const ids = new Set<number>()
  for (const eid of sortBySerial(world, points.toArray()).toSorted((a, b) => isLate(a) - isLate(b))) {
    const id = RespawnPoint.id[eid]
    if (ids.has(id)) {
      const message = `This world has a respawn point ${show(tagName(world, id))}, so the one that arrived is none any more.`
      if (saved.isExport) reportAdapted('clash', 'respawn.point', message)
      detach(world, eid, RespawnPoint)
    }
    ids.add(id)
  }
}

/** Keeps the time that a wait has left. A death cannot be earlier than this world's beginning. */
function moveWait(state: RespawnWorld, controller: number, clockShift: number): void {
  const { phase, diedAt, readyAt } = readStatus(state, controller)
  if (phase === 'alive') return
  const moved = (stamp: number): number => Math.max(0, roundTime(stamp + clockShift))
  write(state.world, controller, state.installed.RespawnState, { diedAt: moved(diedAt), readyAt: moved(readyAt) })
}

/** A controller that is not in the save may have died after the save's time. Its wait begins again. */
function rewindWaits(state: RespawnWorld): void {
  const { world } = state
  for (const controller of state.handle.list()) {
    const { phase, diedAt, readyAt, autoAt } = readStatus(state, controller)
    if (phase === 'alive' || diedAt <= getTime(world)) continue
    const ready = roundTime(getTime(world) + (readyAt - diedAt))
    // The load has moved `autoAt` already, as it does every deadline.
    const stamps = { diedAt: getTime(world), readyAt: ready, autoAt: Math.max(autoAt, ready) }
    write(world, controller, state.installed.RespawnState, stamps)
  }
}
