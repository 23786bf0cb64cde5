import { coreOf, findByStableId, getTime } from '@bitplay/core'
import type { Engine, Replacement } from '@bitplay/core/engine'
import { beforeListeners, show } from '@bitplay/core/plugin'
import type { AuditedSave } from '../load/audit.ts'
import { makeEntities, replaceRows } from '../load/fill.ts'
import { describeLoad, runLoadHooks } from '../load/hooks.ts'
import { planLoad, type Plan } from '../load/plan.ts'
import { placeInHost } from '../load/positions.ts'

/** The part of a load that makes entities and fills them. The world keeps its own entities, resources and timeline. */
export function addArrivals(engine: Engine, replacement: Replacement, audited: AuditedSave): void {
  const { world } = engine
  const clockShift = getTime(world) - audited.image.time
  const plan = { ...planLoad(engine, withoutTakenIds(engine, audited)), deadlineShift: clockShift }
  replacement.silently(() => setState(engine, replacement, plan))
  const arrivals = Array.from(plan.targets).filter((eid) => eid !== 0)
  const loaded = describeLoad(engine, plan, () => arrivals, clockShift)
  runLoadHooks(engine, replacement, plan, loaded)
}

/** What is here keeps its stable id. Refusing the newcomer would lock its player out, and dropping it would lose what it holds. */
function withoutTakenIds(engine: Engine, audited: AuditedSave): AuditedSave {
  const { world } = engine
  const store = engine.tableOf(coreOf(world).StableId)
  const named = audited.tables.get(store)!
  const free = named.filter((row) => {
    const id = named.get(row, 'id') as string
    if (findByStableId(world, id) === 0) return true
    const message = `This world has an entity with the stable id ${show(id)}, so the one that arrived has none.`
    audited.report.addAdapted('clash', store.name, message)
    return false
  })
  return { ...audited, tables: new Map(audited.tables).set(store, free) }
}

function setState(engine: Engine, replacement: Replacement, plan: Plan): void {
  const { world } = engine
  makeEntities(world, plan)
  const entities = plan.targets.subarray(1)
  for (const store of plan.tables.keys()) for (const eid of entities) if (eid !== 0) replacement.note(store, eid)
  replacement.giveSerials(entities)
  replaceRows(engine, replacement, plan)
  beforeListeners(world, placeInHost(world, plan))
}
