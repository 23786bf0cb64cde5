import { applyDamage, type Credit } from '@bitplay/combat'
import type { RayHit, Vec3 } from '@bitplay/core'
import { exists, getEpoch, guard } from '@bitplay/core/plugin'
import { blastFalloff } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { WeaponDefinition } from '../definitions/define.ts'

/** Where a pellet, a projectile or a swing has ended. `distance` is all that it travelled. */
export interface Impact extends RayHit {
  readonly direction: Vec3
}

/** Deals a weapon's damage to the characters that were hit. What one hit's rules throw or remove costs only that hit. */
export function strike(world: World, weapon: WeaponDefinition, credit: Credit, impacts: readonly Impact[]): void {
  const hits = impacts.filter(({ eid }) => eid !== 0).map((impact) => ({ impact, epoch: getEpoch(world, impact.eid) }))
  for (const { impact, epoch } of hits) {
    const { eid, part, direction } = impact
    if (getEpoch(world, eid) !== epoch) continue
    const source = exists(world, credit.attacker) ? credit.attacker : 0
    const hit = { amount: damageOf(weapon, impact), source, credit, type: weapon.type, part, direction }
    guard(world, () => applyDamage(world, eid, hit))
  }
}

function damageOf({ damage, falloff, parts }: WeaponDefinition, { distance, part }: Impact): number {
  const amount = Math.min(Number.MAX_VALUE, damage * (Object.hasOwn(parts, part) ? parts[part] : 1))
  if (!falloff) return amount
  const { from, to, share } = falloff
  return amount * (distance > to ? share : blastFalloff({ innerRadius: from, radius: to, edgeShare: share }, distance))
}
