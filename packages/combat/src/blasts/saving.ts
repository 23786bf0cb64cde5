// Queued blasts wait in a list, for speed. These tables hold them only during a save or a load.

import {
  addRow,
  createPool,
  createResource,
  data,
  oneOf,
  read,
  tagId,
  tagName,
  u32,
  writeResource,
  type Pool,
  type Resource,
  type Vec3,
} from '@bitplay/core'
import {
  handleOf,
  is,
  joinSaves,
  mustBe,
  refuseOptions,
  type Checks,
  type SavedWorld,
  type Saving,
} from '@bitplay/core/plugin'
import type { BlastShape } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { CombatState } from '../state.ts'
import type { Blast } from './detonation.ts'

interface SavedBlast extends BlastShape {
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
  readonly Blasts: Resource<typeof QUEUED_BLASTS>
  readonly Roles: Pool<typeof BLAST_ROLE>
}

/** Makes saves and hashes cover the blasts that wait for `damageSystem`. */
export function saveQueuedBlasts(combat: CombatState): void {
  const { world } = combat
  const tables: Tables = {
    Blasts: createResource(world, 'combat.queued-blasts', QUEUED_BLASTS, { validate: findBlastsFault }),
    Roles: createPool(world, 'combat.blast-role', BLAST_ROLE, { blockSize: 1 }),
  }
  joinSaves(world, {
    // A blast stays where it was set off, so exports have no part in this.
    beforeSave: (saving) => saving.isExport || writeBlasts(combat, tables, saving),
    audit: (saved) => auditRoles(saved, tables),
    afterLoad: ({ saved }) => saved.isExport || readBlasts(combat, tables),
  })
}

function writeBlasts({ world, blasts, removals }: CombatState, { Blasts, Roles }: Tables, { isSaved }: Saving): void {
  if (blasts.length === 0) return
  writeResource(world, Blasts, { list: blasts.map((blast) => toSaved(world, blast)) })
  blasts.forEach((blast, index) => {
    for (const role of ROLES) {
      const eid = removals.unlessRemoved(blast[role], blast.mark)
      // A row would draw an entity without saved state into the save. Like any reference to one, it is left out.
      if (eid !== 0 && isSaved(eid)) addRow(world, eid, Roles, { blast: index, role })
    }
  })
}

function readBlasts(combat: CombatState, { Blasts, Roles }: Tables): void {
  const { world } = combat
  const rows = handleOf(world, Roles)
  combat.blasts = Blasts.list[0].map((saved) => fromSaved(combat, saved))
  for (const row of rows.list()) {
    const { blast, role } = read(world, row, Roles)
    combat.blasts[blast] = { ...combat.blasts[blast], [role]: rows.ownerOf(row) }
    rows.remove(row)
  }
  writeResource(world, Blasts, { list: [] })
}

function toSaved(world: World, blast: Blast): SavedBlast {
  const { centre, radius, innerRadius, edgeShare, amount, throughObstacles } = blast
  const [type, team, playerId] = [blast.type, blast.team, blast.playerId].map((id) => tagName(world, id))
  return { centre, radius, innerRadius, edgeShare, amount, throughObstacles, type, team, playerId }
}

function fromSaved({ world, removals }: CombatState, saved: SavedBlast): Blast {
  const [type, team, playerId] = [saved.type, saved.team, saved.playerId].map((name) => tagId(world, name))
  return { ...saved, type, team, playerId, source: 0, attacker: 0, mark: removals.mark() }
}

function findBlastsFault({ list }: { list: readonly SavedBlast[] }): string | undefined {
  const isRecords = is.listOf(is.object)
  if (!isRecords.test(list)) return mustBe('list', isRecords.expected, list)
  for (const blast of list) {
    const fault = refuseOptions(blast, BLAST_CHECKS)?.message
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
