import { DirectionalLight, Group, HemisphereLight, Vector3, type Box3 } from 'three'

/** A low, warm sun whose shadows cover the map, and a cool sky that fills them. */
export function makeDaylight(map: Box3): Group {
  const sun = new DirectionalLight(0xffe9c4, 2.9)
  const { x: width, z: depth } = map.getSize(new Vector3())
  const reach = Math.hypot(width, depth) / 2
  map.getCenter(sun.target.position)
  sun.position
    .set(-0.7, 1, -0.45)
    .setLength(2 * reach)
    .add(sun.target.position)
  sun.castShadow = true
  sun.shadow.mapSize.setScalar(1024)
  sun.shadow.normalBias = 0.04
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 4 * reach })
  return new Group().add(sun, sun.target, new HemisphereLight(0xa9bfff, 0x6a6480, 1.5))
}
