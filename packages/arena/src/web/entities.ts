import {
  getCharacter,
  getDoorBoxes,
  getDoorTransform,
  getLocalPlayer,
  getLockState,
  getTeam,
  getTime,
  isInPlay,
  read,
} from '@bitplay/gameplay'
import { matchOf } from '@bitplay/match'
import { getProjectiles } from '@bitplay/weapons'
import { BufferGeometry, Matrix4, type Group } from 'three'
import type { Arena } from '../game/arena.ts'
import { BLAST_METRES } from '../game/weapons.ts'
import { bind, follow, swing } from './bind.ts'
import { colourOfTeam, makeBag, makeBox, makeFighter, makePickup, makeRing, solid, type Solid } from './models.ts'

/** Gives each kind of entity its model. Returns what must run in each frame. */
export function bindEntities({ world, play, metre }: Arena, root: Group): ((dt: number) => void)[] {
  const { Pickup } = play.inventory
  const { Flag } = matchOf(world)
  const grenades: Solid[] = []
  const ownRing = makeRing(0.6, metre, 0xffffff)
  const place = (eid: number, object: Solid, dt: number): void => follow(world, eid, object, dt, 2 * metre)
  return [
    bind(
      world,
      root,
      play.core.Character,
      () => makeFighter(metre),
      (eid, body, dt) => {
        // Checked each frame: a client may receive a character before it learns which player has it.
        if (eid === getCharacter(world, getLocalPlayer(world)) && ownRing.parent !== body) body.add(ownRing)
        place(eid, body, dt)
        body.visible &&= isInPlay(world, eid)
        body.material.color.set(colourOfTeam(getTeam(world, eid)))
      },
    ),
    bind(world, root, play.deathBags.DeathBag, () => makeBag(metre), place),
    bind(
      world,
      root,
      play.respawn.RespawnPoint,
      (eid) => makeRing(0.8, metre, colourOfTeam(read(world, eid, play.respawn.RespawnPoint).team)),
      place,
    ),
    bind(
      world,
      root,
      Pickup,
      (eid) => makePickup(read(world, eid, Pickup).item, metre),
      (eid, pickup, dt) => {
        place(eid, pickup, dt)
        pickup.visible &&= Pickup.left[eid] > 0
        pickup.rotation.z = 2 * getTime(world)
      },
    ),
    bind(world, root, Flag, (eid) => makeRing(1.5, metre, colourOfTeam(read(world, eid, Flag).team)), place),
    () => {
      const flying = getProjectiles(world)
      while (grenades.length < flying.length)
        grenades.push(makePickup('grenade', metre).add(makeRing(BLAST_METRES, metre, 0xff9a3d)))
      grenades.forEach((grenade, index) => {
        if (index < flying.length) root.add(grenade)
        else grenade.removeFromParent()
        grenade.position.set(...(flying.at(index)?.position ?? ([0, 0, 0] as const)))
      })
    },
    bind(
      world,
      root,
      play.locks.Door,
      (door) => makePanel(world, door),
      (door, panel) => {
        swing(world, door, panel)
        panel.material.color.set(getLockState(world, door) === 'locked' ? 0xff8df0 : 0x4fd1b0)
      },
    ),
  ]
}

/** A client may first see a door in mid-swing, so undo its current pose to get the closed geometry. */
function makePanel(world: Arena['world'], door: number): Solid {
  const boxes = getDoorBoxes(world, door)
  const panel = boxes ? makeBox(boxes.panel, 0xffffff) : solid(new BufferGeometry(), 0xffffff)
  const pose = new Matrix4()
  getDoorTransform(world, door, pose.elements)
  panel.geometry.applyMatrix4(pose.invert())
  return panel
}
