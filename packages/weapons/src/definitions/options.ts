import { is, type Checks } from '@bitplay/core/plugin'

/** The options of `defineWeapon`. Times are seconds, angles are radians, and lengths are in the host's unit. */
export interface WeaponOptions {
  /** Points for each hit, and so for each pellet. */
  damage: number
  /** From one shot until the next; for a burst, from its last shot. At least 0.001. */
  interval: number
  /** How far a hitscan shot or a swing reaches. Default 100 m, or 2 m for melee. */
  range?: number
  /** Whether it goes on firing until `stopFiring`. Default false. */
  automatic?: boolean
  /** The type of its damage. Default `''`. */
  type?: string
  /** How many rounds it holds. Default: it needs none. */
  magazine?: number
  /** The item, or tag of items, that a reload takes, one for each round. Default: reloading costs nothing. */
  ammo?: string
  /** How long a reload takes. Default 0. */
  reloadTime?: number
  /** From `wield` until it can fire. Default 0. */
  drawTime?: number
  /** The shots for one pull of the trigger. Default 1. */
  burst?: number
  /** Between the shots of a burst. Default: `interval`. */
  burstInterval?: number
  /** The rays or projectiles of one shot, which spends one round. Default 1. */
  pellets?: number
  /** The most by which each strays from the aim. Default 0. */
  spread?: number
  /** Lets the spread grow with firing. Default: it does not. */
  heat?: HeatOptions
  /** Lessens its damage with distance. Default: it does not. */
  falloff?: FalloffOptions
  /** Factors on its damage by the part that is hit, such as `{ 'part.head': 2 }`. They count before armour. Default: none. */
  parts?: Readonly<Record<string, number>>
  /** Makes its shots take time. Default: they hit at once. */
  projectile?: ProjectileOptions
  /** Makes it hit everyone within `range` in front. Default: it shoots. */
  melee?: MeleeOptions
  /** Whether the item itself is the `projectile`: it is never wielded, and `throwItem` spends one. Default false. */
  thrown?: boolean
  /** Whether a hitscan shot passes the shooter's friends, and leaves them unhurt. Default false. */
  throughFriends?: boolean
}

/** Heat runs from 0 to 1. */
export interface HeatOptions {
  /** The spread at full heat. */
  spread: number
  /** What each shot adds. */
  perShot: number
  /** How long full heat takes to go. It cools between shots too. */
  coolTime: number
}

/** Damage falls in a straight line between two distances. */
export interface FalloffOptions {
  /** Up to here it is whole. */
  from: number
  /** From here on it is least. */
  to: number
  /** The share, from 0 to 1, that is left then. */
  share: number
}

/** A shot that flies. */
export interface ProjectileOptions {
  /** In units a second. */
  speed: number
  /** After this it goes off or vanishes. At most 3,600. */
  lifetime: number
  /** How fast it is pulled down, in units a second squared. Default 0. */
  gravity?: number
  /** How thick it is for characters. Default 0. */
  radius?: number
  /** What goes off where it ends. Default: nothing. */
  blast?: ProjectileBlastOptions
}

/** A projectile's blast. Those options that `applyBlast` has too mean the same. */
export interface ProjectileBlastOptions {
  /** How far it reaches. */
  radius: number
  /** Points at the centre. Default: the weapon's `damage`. */
  amount?: number
  /** Default 0. */
  innerRadius?: number
  /** Default 0. */
  edgeShare?: number
  /** Default false. */
  throughObstacles?: boolean
  /** Default: the weapon's `type`. */
  type?: string
  /** False for a grenade, which drops where it lands and waits for its `lifetime`. Default true. */
  onImpact?: boolean
}

/** A swing. */
export interface MeleeOptions {
  /** The whole angle that it covers around the aim, as seen from above. */
  arc: number
}

const INTERVAL = is.between(0.001, 1e9)
const SECONDS = is.between(0, 1e9)
const SPREAD = is.between(0, Math.PI)
const SHARE = is.between(0, 1)
/** Far beyond any level, and small enough that no position overflows. */
const LENGTH = is.between(0, 1e12)

export const WEAPON_CHECKS: Checks<WeaponOptions> = {
  damage: is.required(is.nonNegative),
  interval: is.required(INTERVAL),
  range: LENGTH,
  automatic: is.boolean,
  type: is.tagOrEmpty,
  magazine: is.integer(1, 0xffffffff),
  ammo: is.tag,
  reloadTime: SECONDS,
  drawTime: SECONDS,
  burst: is.integer(1, 255),
  burstInterval: INTERVAL,
  pellets: is.integer(1, 255),
  spread: SPREAD,
  heat: is.object,
  falloff: is.object,
  parts: {
    expected: 'factors of at least 0 by tag, such as { "part.head": 2 }',
    test: (value) =>
      is.object.test(value) && Object.entries(value).every(([part, n]) => is.tag.test(part) && is.nonNegative.test(n)),
  },
  projectile: is.object,
  melee: is.object,
  thrown: is.boolean,
  throughFriends: is.boolean,
}

export const HEAT_CHECKS: Checks<HeatOptions> = {
  spread: is.required(SPREAD),
  perShot: is.required(SHARE),
  coolTime: is.required(INTERVAL),
}

export const FALLOFF_CHECKS: Checks<FalloffOptions> = {
  from: is.required(LENGTH),
  to: is.required(LENGTH),
  share: is.required(SHARE),
}

export const PROJECTILE_CHECKS: Checks<ProjectileOptions> = {
  speed: is.required(LENGTH),
  lifetime: is.required(is.between(0.001, 3600)),
  gravity: is.between(-1e12, 1e12),
  radius: LENGTH,
  blast: is.object,
}

export const BLAST_CHECKS: Checks<ProjectileBlastOptions> = {
  radius: is.required(is.positive),
  amount: is.nonNegative,
  innerRadius: is.nonNegative,
  edgeShare: SHARE,
  throughObstacles: is.boolean,
  type: is.tagOrEmpty,
  onImpact: is.boolean,
}

export const MELEE_CHECKS: Checks<MeleeOptions> = { arc: is.required(is.between(0, 2 * Math.PI)) }
