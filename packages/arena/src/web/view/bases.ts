import { getTime, read } from '@bitplay/gameplay'
import { getFlagState, matchOf } from '@bitplay/match'
import { Group, type Object3D } from 'three'
import type { Arena } from '../../game/arena.ts'
import { bind, follow, type Draw } from '../bind.ts'
import { setText } from '../dom.ts'
import { makeGlow, makeRing } from '../models/lights.ts'
import { colourOfTeam, GOLD, STEEL, WHITE } from '../models/palette.ts'
import { ball, box, post, solid } from '../models/shapes.ts'
import { makeLabel, toCss } from './label.ts'

export function bindRespawnPoints({ world, play }: Arena, root: Object3D): Draw {
  return bind(world, root, play.respawn.RespawnPoint, (eid) => {
    const { team, name } = read(world, eid, play.respawn.RespawnPoint)
    const colour = colourOfTeam(team)
    const label = makeLabel('tag', 0, name)
    const object = new Group().add(
      makeGlow(colour, 3, 0.45),
      makeRing(colour, 0.95),
      makeRing(colour, 0.75, 0.4),
      label,
    )
    label.position.y = -1
    label.element.style.color = toCss(colour)
    return { object, draw: (dt) => follow(world, eid, object, dt) }
  })
}

/** The stand stays at the base, while the flag goes with whoever carries it. */
export function bindFlags({ world, metre }: Arena, root: Object3D): Draw {
  const { Flag } = matchOf(world)
  return bind(world, root, Flag, (eid) => {
    const { team, homeX, homeY } = read(world, eid, Flag)
    const colour = colourOfTeam(team)
    const stand = new Group().add(solid(post(STEEL, [0.5, 0.4, 0.12], [0, 0, 0.06])), makeRing(colour, 0.65))
    const [cloth, label] = [makeCloth(colour), makeLabel('tag', 2.3)]
    const pole = solid(post(STEEL, [0.04, 0.04, 2], [0, 0, 1]), ball(GOLD, 0.09, [0, 0, 2.05])).add(cloth)
    const flag = new Group().add(pole, makeGlow(colour, 1.6, 0.7), label)
    stand.position.set(homeX, homeY, 0)
    stand.scale.setScalar(metre)
    const draw = (dt: number): void => {
      const { status, returnsAt = Infinity } = getFlagState(world, eid) ?? {}
      follow(world, eid, flag, dt)
      // The camera looks from above, and would see an upright flag by its edge.
      pole.rotation.set(0.45, status === 'home' ? 0 : 0.5, 0)
      cloth.rotation.z = 0.25 * Math.sin(5 * getTime(world))
      setText(label.element, returnsAt < Infinity ? `Returns in ${Math.ceil(returnsAt - getTime(world))}` : '')
    }
    return { object: new Group().add(stand, flag), draw }
  })
}

function makeCloth(colour: number): Object3D {
  const cloth = solid(box(colour, [0.95, 0.03, 0.65], [0.5, 0, 1.62]), box(WHITE, [0.24, 0.05, 0.24], [0.5, 0, 1.62]))
  cloth.material.emissive.set(colour).multiplyScalar(0.35)
  return cloth
}
