// Queued hits and blasts wait in buffers, for speed. These tables hold them only during a save or a load.

import {
  addRow,
  createPool,
  createResource,
  data,
  entity,
  f64,
  oneOf,
  read,
  tag,
  u32,
  writeResource,
  type Pool,
  type Resource,
  type Vec3,
} from '@bitplay/core'
import {
  deleteRow,
  findFault,
  is,
  isDoomed,
  mustBe,
  storeOf,
  type Checks,
  type CoreState,
  type Declared,
  type SavedWorld,
} from '@bitplay/core/internal'
import { joinSaves } from '@bitplay/core/plugin'
import type { Blast } from './detonation.ts'
import { CREDIT } from '../components.ts'
import { creditOf } from '../credit/sources.ts'
import { NO_DIRECTION } from '../damage/direction.ts'
import { Hit } from '../damage/hit.ts'
import type { Falloff } from '../points.ts'
import type { CombatState } from '../state.ts'

const AXIS = f64(0, { min: -1, max: 1 })

/** A row of the hit's target. */
const QUEUED_HIT = {
  /** Its place among all the hits, from 0. */
  order: u32(),
  amount: f64(0, { min: 0 }),
  type: tag(),
  source: entity(),
  ...CREDIT,
  directionX: AXIS,
  directionY: AXIS,
  directionZ: AXIS,
}

interface SavedBlast extends Falloff {
  readonly centre: Readonly<Vec3>
  readonly amount: number
  readonly throughObstacles: boolean
  readonly type: string
  readonly team: string
  readonly playerId: string
}

/** Oldest first. A blast belongs to no entity, so it cannot be a row. */
const QUEUED_BLASTS = { list: data<readonly SavedBlast[]>([]) }

const ROLES = ['source', 'attacker'] as const

/** A row of an entity that stands behind the blast at this index, since JSON cannot refer to an entity. */
const BLAST_ROLE = { blast: u32(), role: oneOf(ROLES) }

const BLAST_CHECKS: Checks<SavedBlast> = {
  centre: is.required({
    expected: 'three numbers',
    test: (v) => is.position.test(v) && Array.isArray(v) && v.length === 3,
  }),
  radius: is.required(is.positive),
  innerRadius: is.required(is.nonNegative),
  edgeShare: is.required(is.between(0, 1)),
  amount: is.required(is.nonNegative),
  throughObstacles: is.required(is.boolean),
  type: is.required(is.tagOrEmpty),
  team: is.required(is.tagOrEmpty),
  playerId: is.required(is.string),
}

interface Tables {
  readonly Hits: Pool<typeof QUEUED_HIT>
  readonly Blasts: Resource<typeof QUEUED_BLASTS>
  readonly Roles: Pool<typeof BLAST_ROLE>
}

/** Makes saves and hashes cover the hits and blasts that wait for `damageSystem`. */
export function saveQueues(combat: CombatState): void {
  const { world } = combat.core
  const tables: Tables = {
    Hits: createPool(world, 'combat.queued-hit', QUEUED_HIT, { partOf: combat.Health, blockSize: 1 }),
    Blasts: createResource(world, 'combat.queued-blasts', QUEUED_BLASTS, { validate: findBlastsFault }),
    Roles: createPool(world, 'combat.blast-role', BLAST_ROLE, { blockSize: 1 }),
  }
  joinSaves(world, {
    beforeSave() {
      spillHits(combat, tables)
      spillBlasts(combat, tables)
    },
    audit: (saved) => auditRoles(saved, tables),
    afterLoad() {
      takeBackHits(combat, tables)
      takeBackBlasts(combat, tables)
    },
  })
}

function spillHits(combat: CombatState, { Hits }: Tables): void {
  const { core, queued, living } = combat
  const hit = new Hit()
  for (let index = 0, order = 0; index < queued.size; index++) {
    queued.read(index, hit)
    if (!living.has(hit.target) || isDoomed(core, hit.target)) continue
    const [directionX, directionY, directionZ] = hit.direction ?? NO_DIRECTION
    addRow(core.world, hit.target, Hits, {
      order: order++,
      amount: hit.amount,
      type: core.tags.names[hit.type],
      source: hit.source,
      ...creditOf(combat, hit),
      directionX,
      directionY,
      directionZ,
    })
  }
}

function takeBackHits({ queued }: CombatState, { Hits }: Tables): void {
  const store = storeOf(Hits)
  const hit = new Hit()
  queued.shift(queued.size)
  for (const row of rowsInUse(Hits).sort((a, b) => Hits.order[a] - Hits.order[b])) {
    hit.target = store.ownerOf(row)
    for (const field of ['amount', 'type', 'source', 'attacker', 'team', 'playerId'] as const)
      hit[field] = Hits[field][row]
    hit.direction = Object.freeze<Vec3>([Hits.directionX[row], Hits.directionY[row], Hits.directionZ[row]])
    queued.push(hit)
    deleteRow(store, row)
  }
}

function spillBlasts({ core, blasts }: CombatState, { Blasts, Roles }: Tables): void {
  if (blasts.length === 0) return
  writeResource(core.world, Blasts, { list: blasts.map((blast) => toSaved(core, blast)) })
  blasts.forEach((blast, index) => {
    for (const role of ROLES) {
      const eid = blast[role]
      if (core.epochs[eid] === blast[`${role}Epoch`] && isSaved(core, eid))
        addRow(core.world, eid, Roles, { blast: index, role })
    }
  })
}

function takeBackBlasts(combat: CombatState, { Blasts, Roles }: Tables): void {
  const { core } = combat
  const store = storeOf(Roles)
  const blasts = Blasts.list[0].map((saved) => fromSaved(core, saved))
  for (const row of rowsInUse(Roles)) {
    const { blast, role } = read(core.world, row, Roles)
    const eid = store.ownerOf(row)
    blasts[blast] = { ...blasts[blast], [role]: eid, [`${role}Epoch`]: core.epochs[eid] }
    deleteRow(store, row)
  }
  writeResource(core.world, Blasts, { list: [] })
  combat.blasts = blasts
}

function toSaved({ tags: { names } }: CoreState, blast: Blast): SavedBlast {
  const { centre, radius, innerRadius, edgeShare, amount, throughObstacles } = blast
  const tags = { type: names[blast.type], team: names[blast.team], playerId: names[blast.playerId] }
  return { centre, radius, innerRadius, edgeShare, amount, throughObstacles, ...tags }
}

function fromSaved({ tags }: CoreState, saved: SavedBlast): Blast {
  const ids = { type: tags.intern(saved.type), team: tags.intern(saved.team), playerId: tags.intern(saved.playerId) }
  return { ...saved, ...ids, source: 0, sourceEpoch: 0, attacker: 0, attackerEpoch: 0 }
}

/** A row would draw an entity without saved state into the save. Like any reference to one, it is left out. */
function isSaved({ stores }: CoreState, eid: number): boolean {
  return stores.some(
    ({ kind, options, lists, has }) =>
      kind !== 'resource' && options.save !== false && (lists ? lists.firstOf(eid) !== 0 : has[eid] === 1),
  )
}

function rowsInUse(pool: Declared): number[] {
  const { has } = storeOf(pool)
  return [...has.keys()].filter((row) => has[row] === 1)
}

function findBlastsFault({ list }: { list: readonly SavedBlast[] }): string | undefined {
  const isRecords = is.listOf(is.object)
  if (!isRecords.test(list)) return mustBe('list', isRecords.expected, list)
  for (const blast of list) {
    const fault = findFault(blast, BLAST_CHECKS)
    if (fault !== undefined) return fault
    if (blast.innerRadius > blast.radius)
      return mustBe('innerRadius', `at most radius (${blast.radius})`, blast.innerRadius)
  }
  return undefined
}

function auditRoles(saved: SavedWorld, { Blasts, Roles }: Tables): string | undefined {
  const [blasts, roles] = [saved.rows(Blasts), saved.rows(Roles)]
  const count = blasts.count === 0 ? 0 : blasts.get(0, 'list').length
  for (let row = 0; row < roles.count; row++) {
    if (roles.get(row, 'blast') >= count)
      return `${saved.describe(roles.owners[row])} stands behind a blast that is not there`
  }
  return undefined
}
