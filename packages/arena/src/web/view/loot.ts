import { getLocalPlayer, getPosition, getStacks, getTeam, getTime, read } from '@bitplay/gameplay'
import { Group, Vector3, type Object3D } from 'three'
import type { Arena } from '../../game/arena.ts'
import { bind, follow, type Draw } from '../bind.ts'
import { setText, shortName } from '../dom.ts'
import { colourOfItem, makeBag, makeItem } from '../models/items.ts'
import { makeGlow, makeRing } from '../models/lights.ts'
import { colourOfTeam } from '../models/palette.ts'
import { nameStack } from '../names.ts'
import { makeLabel, toCss } from './label.ts'

/** Others' bags are named only this near, since a battle leaves many. */
const READING_METRES = 3

/** A pickup that has been taken leaves its ring, to show where it will be again. */
export function bindPickups({ world, play }: Arena, root: Object3D): Draw {
  const { Pickup } = play.inventory
  return bind(world, root, Pickup, (eid) => {
    const { item } = read(world, eid, Pickup)
    const [model, colour, label] = [makeItem(item), colourOfItem(item), makeLabel('tag', 0)]
    const offer = new Group().add(model, makeGlow(colour, 1, 0.55), label)
    const object = new Group().add(offer, makeRing(colour, 0.45, 0.45))
    label.position.y = 0.8
    label.element.style.color = toCss(colour)
    const draw = (dt: number): void => {
      follow(world, eid, object, dt)
      offer.visible = Pickup.left[eid] > 0
      model.rotation.z = 1.5 * getTime(world)
      model.position.z = 0.4 + 0.06 * Math.sin(3 * getTime(world))
      setText(label.element, nameStack(world, { item, count: Pickup.left[eid] }))
    }
    return { object, draw }
  })
}

/** A bag has its team's colour. Its label says whose it is and, as far as this machine is told, what is in it. */
export function bindBags({ world, play, metre }: Arena, root: Object3D): Draw {
  return bind(world, root, play.deathBags.DeathBag, (bag) => {
    const { owner, ownerId, lastTeam } = read(world, bag, play.deathBags.DeathBag)
    const colour = colourOfTeam(getTeam(world, owner) || lastTeam)
    const label = makeLabel('tag', 0)
    const object = new Group().add(makeBag(colour), makeRing(colour, 0.42, 0.7), label)
    label.center.y = 0
    label.position.y = 0.45
    const draw = (dt: number): void => {
      const player = getLocalPlayer(world)
      const from = getPosition(world, player)
      const isOwn = play.deathBags.DeathBag.owner[bag] === player
      follow(world, bag, object, dt)
      label.visible = isOwn || (!!from && object.position.distanceTo(new Vector3(...from)) < READING_METRES * metre)
      if (!label.visible) return
      const contents = getStacks(world, bag).map((stack) => nameStack(world, stack))
      setText(label.element, `${isOwn ? 'Your' : `${shortName(ownerId)}’s`} bag\n${contents.join(', ')}`)
    }
    return { object, draw }
  })
}
