// Queued hits wait in a buffer, for speed. This table holds them only during a save or a load.

import { addRow, createPool, entity, f64, tag, tagName, u32, type Pool, type Vec3 } from '@bitplay/core'
import { handleOf, isDestroyed, joinSaves } from '@bitplay/core/plugin'
import { CREDIT } from '../components.ts'
import { creditValues } from '../credit/sources.ts'
import type { CombatState } from '../state.ts'
import { NO_DIRECTION } from './direction.ts'
import { Hit } from './hit.ts'

const AXIS = f64(0, { min: -1, max: 1 })

/** A row of the hit's target. */
const QUEUED_HIT = {
  /** Its place among all the hits, from 0. */
  order: u32(),
  amount: f64(0, { min: 0 }),
  type: tag(),
  part: tag(),
  source: entity(),
  ...CREDIT,
  directionX: AXIS,
  directionY: AXIS,
  directionZ: AXIS,
}

/** Makes saves and hashes cover the hits that wait for `damageSystem`. */
export function saveQueuedHits(combat: CombatState): void {
  const Hits = createPool(combat.world, 'combat.queued-hit', QUEUED_HIT, { partOf: combat.Health, blockSize: 1 })
  joinSaves(combat.world, {
    beforeSave: () => storeHits(combat, Hits),
    afterLoad({ saved }) {
      // An import's hits join those that wait here.
      if (!saved.isExport) combat.queued.shift(combat.queued.size)
      restoreHits(combat, Hits)
    },
  })
}

function storeHits({ world, queued, living }: CombatState, Hits: Pool<typeof QUEUED_HIT>): void {
  let order = 0
  for (const hit of queued.copy()) {
    queued.clearStale(hit)
    if (!living.has(hit.target) || isDestroyed(world, hit.target)) continue
    const [directionX, directionY, directionZ] = hit.direction ?? NO_DIRECTION
    addRow(world, hit.target, Hits, {
      order: order++,
      amount: hit.amount,
      type: tagName(world, hit.type),
      part: tagName(world, hit.part),
      source: hit.source,
      ...creditValues(world, hit),
      directionX,
      directionY,
      directionZ,
    })
  }
}

function restoreHits({ world, queued, removals }: CombatState, Hits: Pool<typeof QUEUED_HIT>): void {
  const rows = handleOf(world, Hits)
  for (const row of rows.list().sort((a, b) => Hits.order[a] - Hits.order[b])) {
    const hit = new Hit()
    hit.target = rows.ownerOf(row)
    for (const field of ['amount', 'type', 'part', 'source', 'attacker', 'team', 'playerId'] as const)
      hit[field] = Hits[field][row]
    hit.direction = Object.freeze<Vec3>([Hits.directionX[row], Hits.directionY[row], Hits.directionZ[row]])
    hit.mark = removals.mark()
    queued.push(hit)
    rows.remove(row)
  }
}
