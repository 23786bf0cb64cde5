import {
  getBleedOut,
  getCharacter,
  getHealth,
  getLocalPlayer,
  getPlayerId,
  getShield,
  getTeam,
  getYaw,
  isDowned,
  isInPlay,
  isInvulnerable,
} from '@bitplay/gameplay'
import { getCarriedFlag } from '@bitplay/match'
import { getWeaponState } from '@bitplay/weapons'
import { Group, IcosahedronGeometry, type Object3D } from 'three'
import type { Arena } from '../../game/arena.ts'
import { bind, follow, type Draw } from '../bind.ts'
import { element, setText, shortName } from '../dom.ts'
import { makeItem } from '../models/items.ts'
import { makeRing, shine } from '../models/lights.ts'
import { colourOfTeam, WHITE } from '../models/palette.ts'
import { Soldier } from '../models/soldier.ts'
import type { Effects } from './effects.ts'
import { makeLabel, toCss } from './label.ts'
import { Slot } from './slot.ts'

const FLASH_SECONDS = 0.15
const PLATE_METRES = 1.5

export function bindFighters(arena: Arena, root: Object3D, effects: Effects): Draw {
  return bind(arena.world, root, arena.play.core.Character, (eid) => new Fighter(arena, eid, effects))
}

/** A character's figure, with its name, health and shield above it. */
class Fighter {
  readonly object = new Group()
  private readonly figure = new Slot((team) => new Soldier(colourOfTeam(team)))
  private readonly weapon = new Slot((item) => (item === '' ? new Group() : makeItem(item)))
  private readonly ownRing = makeRing(WHITE, 0.62)
  private readonly bubble = shine(new IcosahedronGeometry(0.8, 2).translate(0, 0, 0.6), 0xffffff, 0.1)
  private readonly name = element('span', '')
  private readonly plate = makeLabel(
    'plate',
    PLATE_METRES,
    this.name,
    element('i', '', 'shield'),
    element('i', '', 'health'),
  )
  private last = { health: 0, shield: 0 }
  private flash = 0

  constructor(
    private readonly arena: Arena,
    private readonly eid: number,
    private readonly effects: Effects,
  ) {
    this.plate.position.y = -0.25
    this.object.add(this.figure, this.ownRing, this.bubble, this.plate)
  }

  readonly draw = (dt: number): void => {
    const { object, eid } = this
    const { world, metre } = this.arena
    const before = object.position.clone()
    const isOwn = eid === getCharacter(world, getLocalPlayer(world))
    this.showHits(isOwn, dt)
    follow(world, eid, object, dt)
    object.visible &&= isInPlay(world, eid)
    if (!object.visible) return
    this.ownRing.visible = isOwn
    this.bubble.visible = isInvulnerable(world, eid)
    this.pose(before.distanceTo(object.position) / metre, dt)
    this.writePlate()
  }

  private pose(walked: number, dt: number): void {
    const { eid } = this
    const { world } = this.arena
    this.weapon.removeFromParent().show(getWeaponState(world, eid)?.item ?? '')
    const soldier = this.figure.show(getTeam(world, eid))
    this.figure.rotation.z = getYaw(world, eid)
    soldier.hands.add(this.weapon)
    soldier.walk(walked, dt)
    soldier.lie(isDowned(world, eid), dt)
    soldier.flash((0.35 * this.flash) / FLASH_SECONDS)
  }

  /** Hits are read from what they take, since a client is sent health and not `Damaged`. */
  private showHits(isOwn: boolean, dt: number): void {
    const { world } = this.arena
    const now = { health: getHealth(world, this.eid), shield: getShield(world, this.eid) }
    const [hurt, absorbed] = [this.last.health - now.health, this.last.shield - now.shield].map((lost) =>
      Math.max(0, lost),
    )
    const points = Math.round(hurt + absorbed)
    this.last = now
    this.flash = points > 0 ? FLASH_SECONDS : Math.max(0, this.flash - dt)
    if (points === 0 || !this.object.visible) return
    const place = this.object.position.toArray()
    this.effects.number(place, points, isOwn ? 'own' : hurt > 0 ? 'health' : 'shield')
    if (now.health === 0) this.effects.sparks(place, colourOfTeam(getTeam(world, this.eid)), 14, 1.3)
  }

  private writePlate(): void {
    const { eid, plate } = this
    const { world, play } = this.arena
    const { max, maxShield } = play.combat.Health
    const down = isDowned(world, eid) ? ` is down: ${Math.ceil(getBleedOut(world, eid))}` : ''
    const flag = getCarriedFlag(world, eid) === 0 ? '' : ' has the flag'
    const { style } = plate.element
    plate.position.z = down ? 0.6 : PLATE_METRES
    setText(this.name, `${shortName(getPlayerId(world, eid))}${down}${flag}`)
    style.setProperty('--team', toCss(colourOfTeam(getTeam(world, eid))))
    style.setProperty('--health', (this.last.health / max[eid]).toFixed(2))
    style.setProperty('--shield', (this.last.shield / (maxShield[eid] || 1)).toFixed(2))
  }
}
