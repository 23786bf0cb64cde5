// The parts of Rapier that are used, by their shape, so that these types hold without Rapier and for any of its builds.

/** Rapier's `Vector`. Its 2D builds ignore `z`. */
export interface Vector {
  x: number
  y: number
  z: number
}

/** Rapier's `Rotation`: a quaternion, or in 2D an angle. */
export type Rotation = (Vector & { w: number }) | number

/** What is used of Rapier's `RigidBody`. */
export interface RapierBody {
  isValid(): boolean
  setEnabled(enabled: boolean): void
  setTranslation(translation: Vector, wakeUp: boolean): void
  setRotation(rotation: Rotation, wakeUp: boolean): void
  setNextKinematicTranslation(translation: Vector): void
  setNextKinematicRotation(rotation: Rotation): void
}

/** What is used of Rapier's `Collider`. */
export interface RapierCollider {
  readonly handle: number
  parent(): { isFixed(): boolean } | null
}

/** What is used of the default export of a Rapier package, 2D or 3D. */
export interface RapierModule {
  readonly Ray: new (origin: Vector, dir: Vector) => object
  readonly Capsule: new (halfHeight: number, radius: number) => object
  readonly Cuboid: new (hx: number, hy: number, hz: number) => object
  readonly ColliderDesc: { cuboid(hx: number, hy: number, hz: number): object }
  readonly RigidBodyDesc: { kinematicPositionBased(): object }
  readonly QueryFilterFlags: { readonly EXCLUDE_SENSORS: number }
}

/** The last arguments of each of Rapier's queries. */
export type QueryFilter = [
  flags?: number,
  groups?: undefined,
  collider?: undefined,
  body?: undefined,
  predicate?: (collider: RapierCollider) => boolean,
]

/** What is used of Rapier's `World`. */
export interface RapierWorld<Collider extends RapierCollider = RapierCollider> {
  castRay(ray: object, maxToi: number, solid: boolean, ...filter: QueryFilter): { timeOfImpact: number } | null
  intersectionWithShape(position: Vector, rotation: Rotation, shape: object, ...filter: QueryFilter): Collider | null
  createRigidBody(description: object): RapierBody
  createCollider(description: object, parent?: object): Collider
  removeRigidBody(body: object): void
}

/** Whether a collider is on a dynamic or kinematic body. */
export function canMove(collider: RapierCollider): boolean {
  return collider.parent()?.isFixed() === false
}

/** Whether this is a 2D build, which has no cones. */
export function isFlatBuild(rapier: RapierModule): boolean {
  return !('Cone' in rapier)
}

/** Whether a world is Rapier's own and of the other kind than the module. Only 3D has vehicles. */
export function isOfOtherBuild(physics: object, rapier: RapierModule): boolean {
  return 'createCharacterController' in physics && 'createVehicleController' in physics === isFlatBuild(rapier)
}
