import { PerspectiveCamera, Vector3, type Box3 } from 'three'

const OFFSET_METRES = new Vector3(0, 17.5, 9)
/** Near the map's edge the camera stops this far short, rather than show little but woods. */
const EDGE_METRES = new Vector3(8, 0, 5)
const DEGREES = 38
/** The metres from the top of the picture to its bottom, at the usual distance. */
const SEEN_METRES = 2 * OFFSET_METRES.length() * Math.tan((DEGREES * Math.PI) / 360)

/** Looks down at a slant on someone, or straight down on the whole map. It works in three's coordinates. */
export class Camera extends PerspectiveCamera {
  private readonly target = new Vector3()

  constructor(private readonly map: Box3) {
    super(DEGREES, 1, 1, 300)
    map.getCenter(this.target)
  }

  follow(place: Vector3, dt: number): void {
    const { min, max } = this.map
    const middle = this.map.getCenter(new Vector3())
    const goal = place.clone().clamp(min.clone().add(EDGE_METRES).min(middle), max.clone().sub(EDGE_METRES).max(middle))
    this.target.lerp(goal, Math.min(1, dt * 8))
    this.watch(this.target, OFFSET_METRES.clone().multiplyScalar(Math.max(1, 1.2 / this.aspect)))
  }

  showAll(): void {
    const size = this.map.getSize(new Vector3())
    const zoom = (1.06 * Math.max(size.x / this.aspect, size.z)) / SEEN_METRES
    this.watch(this.map.getCenter(new Vector3()), new Vector3(0, zoom * OFFSET_METRES.length(), 0.01))
  }

  private watch(place: Vector3, offset: Vector3): void {
    this.position.copy(place).add(offset)
    this.lookAt(place)
    this.updateProjectionMatrix()
  }
}
