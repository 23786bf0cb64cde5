import type { Vec3 } from '@bitplay/gameplay'
import {
  BoxGeometry,
  Color,
  Group,
  IcosahedronGeometry,
  MathUtils,
  NormalBlending,
  Vector3,
  type Object3D,
} from 'three'
import { discard } from '../bind.ts'
import { makeGlow, makeRing, shine } from '../models/lights.ts'
import { FIRE, GOLD, WHITE } from '../models/palette.ts'
import { ball, solid } from '../models/shapes.ts'
import { makeLabel } from './label.ts'

/** How high shots fly. */
export const GUN_METRES = 0.8
const MUZZLE_METRES = 1
const TRACER = 0xffe9a0
const FLAME = 0xff5a0a
const SMOKE = 0x4e463e

interface Effect {
  readonly object: Object3D
  readonly seconds: number
  /** Takes the share of its time that has passed. */
  readonly animate: (share: number) => void
  age: number
}

/** What flares up and is gone. Places are in the level's units. */
export class Effects extends Group {
  private readonly playing = new Set<Effect>()

  constructor(private readonly metre: number) {
    super()
  }

  /** Each effect is drawn at least once, however slow the frames are. */
  draw(dt: number): void {
    for (const effect of this.playing) {
      if (effect.age < effect.seconds) effect.animate(effect.age / effect.seconds)
      else if (this.playing.delete(effect)) discard(effect.object)
      effect.age += dt
    }
  }

  shot(from: Readonly<Vec3>, to: Readonly<Vec3>): void {
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]]
    const length = Math.max(0.01, Math.hypot(dx, dy) / this.metre - MUZZLE_METRES)
    const tracer = shine(new BoxGeometry(length, 0.05, 0.05).translate(-length / 2, 0, GUN_METRES), TRACER)
    const flashes = [makeGlow(FIRE, 1.5, 0.6), makeGlow(TRACER, 0.5, 1, GUN_METRES)]
    tracer.position.x = MUZZLE_METRES + length
    for (const flash of flashes) flash.position.x = MUZZLE_METRES
    this.play(from, 0.16, [new Group().add(tracer, ...flashes).rotateZ(Math.atan2(dy, dx))], (share) => {
      tracer.scale.x = 1 - share * share
      for (const { material } of flashes) material.opacity = 0.8 * (1 - share) ** 2
    })
    this.sparks(to, GOLD, 4, 0.6)
  }

  sparks(at: Readonly<Vec3>, colour: number, count: number, metres: number): void {
    const sparks = Array.from({ length: count }, () => shine(new IcosahedronGeometry(0.08), colour))
    const ways = sparks.map(() => new Vector3().randomDirection().multiplyScalar(metres))
    this.play(at, 0.35, sparks, (share) =>
      sparks.forEach((spark, index) => {
        spark.position.set(0, 0, GUN_METRES).addScaledVector(ways[index], Math.sqrt(share + 0.05))
        spark.scale.setScalar(1 - share)
      }),
    )
  }

  blast(at: Readonly<Vec3>, metres: number): void {
    const waves = [makeRing(WHITE, metres), makeGlow(FIRE, 2 * metres, 1), makeGlow(GOLD, metres, 1, 2)]
    this.play(at, 0.5, waves, (share) => {
      for (const wave of waves) {
        wave.scale.setScalar(1 - 0.7 * (1 - share) ** 3)
        wave.material.opacity = 0.9 * (1 - share)
      }
    })
    for (let puff = 0; puff < 16; puff++) this.puff(at, 0.45 * metres)
    const soot = makeGlow(0x000000, 0.7 * metres, 0)
    soot.material.blending = NormalBlending
    this.play(at, 8, [soot], (share) => (soot.material.opacity = 0.8 * (1 - share)))
    this.sparks(at, GOLD, 16, metres)
  }

  /** The points that a hit took, which rise and fade. */
  number(at: Readonly<Vec3>, points: number, className: string): void {
    const label = makeLabel(`damage ${className}`, 0, `${points}`)
    const side = MathUtils.randFloat(0.6, 1) * (Math.random() < 0.5 ? -1 : 1)
    this.play(at, 0.8, [label], (share) => {
      label.position.set(side * (0.8 + 0.5 * share), -share, 1)
      label.element.style.opacity = `${1 - share ** 3}`
    })
  }

  /** A ball of fire that flies up to `metres` away, and cools to smoke. */
  private puff(at: Readonly<Vec3>, metres: number): void {
    const puff = solid(ball(SMOKE, MathUtils.randFloat(0.25, 0.55), [0, 0, 0]))
    const way = new Vector3().randomDirection().multiplyScalar(metres)
    const heat = new Color(FLAME).lerp(new Color(GOLD), Math.random() ** 2)
    this.play(at, MathUtils.randFloat(0.5, 0.9), [puff], (share) => {
      const spread = 1 - 0.7 * (1 - share) ** 5
      puff.position.set(spread * way.x, spread * way.y, 0.4 + spread * Math.abs(way.z))
      puff.scale.setScalar(Math.min(spread + 0.3, 2 * (1 - share)))
      puff.material.emissive.copy(heat).multiplyScalar(Math.max(0, 1 - 2 * share * share))
    })
  }

  private play([x, y]: Readonly<Vec3>, seconds: number, parts: Object3D[], animate: Effect['animate']): void {
    // A hidden tab draws no frames, and would pile them up.
    if (document.hidden) return
    const object = new Group().add(...parts)
    object.position.set(x, y, 0)
    object.scale.setScalar(this.metre)
    this.add(object)
    this.playing.add({ object, seconds, animate, age: 0 })
  }
}
