import { getTime, on } from '@bitplay/gameplay'
import { Fired, getProjectiles, getWeaponDefinition, ProjectileEnded } from '@bitplay/weapons'
import { Group, type Object3D } from 'three'
import type { Arena } from '../../game/arena.ts'
import { discard, type Draw } from '../bind.ts'
import { makeItem } from '../models/items.ts'
import { makeGlow, makeRing } from '../models/lights.ts'
import { FIRE } from '../models/palette.ts'
import type { Effects } from './effects.ts'

/** Draws tracers, blasts, and what is in flight, with a ring as wide as its blast will be. */
export function bindShots({ world, metre }: Arena, root: Object3D, effects: Effects): Draw {
  const blastMetres = (item: string): number =>
    (getWeaponDefinition(world, item)?.projectile?.blast?.radius ?? 0) / metre
  on(world, Fired, ({ from, ends }) => ends.forEach((end) => effects.shot(from, end)), { predicted: true })
  on(world, ProjectileEnded, ({ item, position, exploded }) => exploded && effects.blast(position, blastMetres(item)))

  const models = new Map<number, Group>()
  const addModel = (id: number, item: string): Group => {
    const model = new Group().add(
      makeItem(item).translateZ(0.3),
      makeGlow(FIRE, 0.9, 0.8),
      makeRing(FIRE, blastMetres(item), 0.6),
    )
    model.scale.setScalar(metre)
    root.add(model)
    models.set(id, model)
    return model
  }
  return () => {
    const flying = getProjectiles(world)
    for (const [id, model] of models) if (!flying.some((one) => one.id === id) && models.delete(id)) discard(model)
    for (const { id, item, position } of flying) {
      const model = models.get(id) ?? addModel(id, item)
      model.position.set(position[0], position[1], 0)
      model.rotation.z = 9 * getTime(world)
    }
  }
}
