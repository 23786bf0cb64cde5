import { is } from '../checks/checks.ts'

const HEIGHT_METRES = 1.8
const STEP_METRES = 0.3
const SKIN_METRES = 0.01

/** The room that a standing character needs among solids, for a source of obstacles. Lengths are in the world's units. */
export class Stance {
  /** The checks of its options. */
  static readonly checks = { height: is.positive, stepHeight: is.nonNegative }

  /** The headroom. Default 1.8 m. */
  readonly height: number
  /** What is lower than this above the feet is ground, not wall. Default 0.3 m. */
  readonly stepHeight: number
  /** Contact this shallow, 1 cm, is touching and not blocking. */
  readonly skin: number
  /** How far above the feet the capsule begins, and a search for ground too, since feet may have sunk a little. */
  readonly lift: number

  constructor(unitsPerMetre: number, { height, stepHeight }: { height?: number; stepHeight?: number } = {}) {
    this.height = height ?? HEIGHT_METRES * unitsPerMetre
    this.stepHeight = stepHeight ?? STEP_METRES * unitsPerMetre
    this.skin = SKIN_METRES * unitsPerMetre
    this.lift = this.stepHeight + this.skin
  }

  /** The radius of the capsule for a character of this radius. It floats, which clears the floor, kerbs and slopes. */
  girthOf(radius: number): number {
    return Math.max(radius - this.skin, this.skin)
  }

  /** Half the distance between the centres of that capsule's ends. */
  halfLengthOf(radius: number): number {
    return Math.max((this.height - this.stepHeight) / 2 - this.skin - this.girthOf(radius), 0)
  }
}
