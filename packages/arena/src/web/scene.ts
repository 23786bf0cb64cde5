import { getLocalPlayer, getPosition, on, type Vec3 } from '@bitplay/gameplay'
import { Fired } from '@bitplay/weapons'
import {
  BufferGeometry,
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  Line,
  LineBasicMaterial,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three'
import type { Arena } from '../game/arena.ts'
import { bindEntities } from './entities.ts'
import { makeGround } from './models.ts'

const CAMERA_METRES = new Vector3(0, 16, 5.5)
const EDGE_METRES = new Vector3(7, 0, 5.5)
const TRACER = new LineBasicMaterial({ color: 0xfff2b0 })
const TRACER_MILLISECONDS = 70

/** Draws a match. */
export class View {
  /** Holds everything in the level's own coordinates, and turns them into three's: metres, with y up. */
  readonly root = new Group()
  /** Whether the camera shows the whole map, or follows the local player. */
  showsAll = false
  private readonly camera = new PerspectiveCamera(50)
  private readonly scene = new Scene()
  private readonly renderer: WebGLRenderer
  private readonly focus = new Vector3()
  private readonly updates: ((dt: number) => void)[]

  constructor(
    private readonly arena: Arena,
    private readonly canvas: HTMLCanvasElement,
  ) {
    const scale = 1 / arena.metre
    this.renderer = new WebGLRenderer({ canvas, antialias: true })
    this.root.matrixAutoUpdate = false
    this.root.matrix.set(scale, 0, 0, 0, 0, 0, scale, 0, 0, scale, 0, 0, 0, 0, 0, 1)
    const sun = new DirectionalLight(0xffffff, 1.6)
    sun.position.set(-3, 8, 5)
    this.scene.background = new Color(0x12151c)
    this.scene.add(sun, new HemisphereLight(0xffffff, 0x303545, 1.3), this.root.add(makeGround(arena.level)))
    this.updates = bindEntities(arena, this.root)
    on(arena.world, Fired, ({ from, ends }) => ends.forEach((to) => this.addTracer(from, to)))
  }

  draw(dt: number): void {
    const { canvas, camera } = this
    const { clientWidth: width, clientHeight: height } = canvas
    if (canvas.width !== width || canvas.height !== height) this.renderer.setSize(width, height, false)
    camera.aspect = width / height
    camera.updateProjectionMatrix()
    for (const update of this.updates) update(dt)
    this.aimCamera(dt)
    this.renderer.render(this.scene, camera)
  }

  /** The place on the ground under a point of the canvas. */
  groundAt(x: number, y: number): Vec3 {
    const caster = new Raycaster()
    caster.setFromCamera(
      new Vector2((2 * x) / this.canvas.clientWidth - 1, 1 - (2 * y) / this.canvas.clientHeight),
      this.camera,
    )
    const hit = caster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -0.75), new Vector3()) ?? this.focus
    return [hit.x * this.arena.metre, hit.z * this.arena.metre, 0]
  }

  /** Where a place of the level is on the canvas, in CSS pixels. */
  screenOf(position: Vec3): [x: number, y: number] {
    const { x, y } = new Vector3(...position).applyMatrix4(this.root.matrix).project(this.camera)
    return [((x + 1) / 2) * this.canvas.clientWidth, ((1 - y) / 2) * this.canvas.clientHeight]
  }

  private aimCamera(dt: number): void {
    const { world, level } = this.arena
    const [min, max] = [level.bounds.min, level.bounds.max].map((corner) =>
      new Vector3(...corner).applyMatrix4(this.root.matrix),
    )
    const middle = min.clone().lerp(max, 0.5)
    const own = this.showsAll ? undefined : getPosition(world, getLocalPlayer(world))
    const target = own ? new Vector3(...own).applyMatrix4(this.root.matrix) : middle.clone()
    const zoom = own
      ? Math.max(1, 0.9 / this.camera.aspect)
      : Math.max((max.x - min.x) / this.camera.aspect, max.z - min.z) / 12.5
    // Near the map's edge the camera stops short, rather than show the void.
    target.clamp(min.clone().add(EDGE_METRES).min(middle), max.clone().sub(EDGE_METRES).max(middle))
    this.focus.lerp(target, this.focus.lengthSq() === 0 ? 1 : Math.min(1, dt * 8))
    this.camera.position.copy(this.focus).addScaledVector(CAMERA_METRES, zoom)
    this.camera.lookAt(this.focus)
  }

  private addTracer(from: Readonly<Vec3>, to: Readonly<Vec3>): void {
    const points = [from, to].map(([x, y]) => new Vector3(x, y, 0.75 * this.arena.metre))
    const line = new Line(new BufferGeometry().setFromPoints(points), TRACER)
    this.root.add(line)
    setTimeout(() => line.removeFromParent().geometry.dispose(), TRACER_MILLISECONDS)
  }
}
