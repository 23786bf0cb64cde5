import { Color, Group, MathUtils } from 'three'
import { DARK, STEEL, WHITE } from './palette.ts'
import { ball, box, solid, type Solid } from './shapes.ts'

const SKIN = 0xf0c39a
const HIP_METRES = 0.4
/** Radians of the walk's cycle in each metre. */
const PACE = 3.2

/** A fighter's figure, in its team's colour. */
export class Soldier extends Group {
  /** What it holds goes in here. */
  readonly hands = new Group()
  private readonly body: Solid
  private readonly legs = [-0.13, 0.13].map(makeLeg)
  private cycle = 0
  private swing = 0

  constructor(colour: number) {
    super()
    this.body = makeBody(colour)
    this.hands.position.set(0.42, 0.08, 0.74)
    this.add(this.body, this.hands, ...this.legs)
  }

  /** Moves the legs for a way that it has come in `dt` seconds. */
  walk(metres: number, dt: number): void {
    this.cycle += PACE * metres
    this.swing = MathUtils.damp(this.swing, metres > dt / 2 ? 0.9 : 0, 14, dt)
    this.legs.forEach((leg, side) => (leg.rotation.y = this.swing * Math.sin(this.cycle + side * Math.PI)))
    this.body.position.z = 0.05 * this.swing * Math.abs(Math.cos(this.cycle))
  }

  /** Falls on its back, or gets up. */
  lie(isDown: boolean, dt: number): void {
    const fallen = MathUtils.damp(this.rotation.y / -1.45, Number(isDown), 12, dt)
    this.rotation.y = -1.45 * fallen
    this.position.set(0.55 * fallen, 0, 0.25 * fallen)
    this.hands.visible = !isDown
  }

  /** From 0 for not at all to 1 for white. */
  flash(strength: number): void {
    this.body.material.emissive.setScalar(strength)
  }
}

function makeLeg(y: number): Solid {
  const leg = solid(box(0x39405a, [0.17, 0.17, 0.34], [0, 0, -0.15]), box(DARK, [0.28, 0.19, 0.12], [0.05, 0, -0.34]))
  leg.position.set(0, y, HIP_METRES)
  return leg
}

function makeBody(colour: number): Solid {
  const shade = new Color(colour).multiplyScalar(0.45).getHex()
  return solid(
    box(shade, [0.34, 0.5, 0.46], [0, 0, 0.62]),
    box(0x4c5368, [0.2, 0.38, 0.4], [-0.27, 0, 0.68]),
    box(STEEL, [0.14, 0.42, 0.1], [-0.3, 0, 0.92]),
    ...[-1, 1].flatMap((side) => [
      ball(colour, 0.16, [0, 0.31 * side, 0.8]),
      box(shade, [0.38, 0.12, 0.12], [0.24, 0.25 * side, 0.7]),
      ball(SKIN, 0.08, [0.44, 0.08 + 0.13 * side, 0.71]),
    ]),
    ball(colour, 0.25, [0.02, 0, 1.06]),
    box(WHITE, [0.34, 0.07, 0.06], [0, 0, 1.28]),
    box(DARK, [0.16, 0.34, 0.12], [0.21, 0, 1.06]),
  )
}
