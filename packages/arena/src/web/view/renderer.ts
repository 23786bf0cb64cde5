import { WebGLRenderer } from 'three'

const SOFTWARE = /SwiftShader|llvmpipe|Basic Render/i
/** How many pixels each quality draws at most, for the window as it was opened. */
const PIXELS = { high: 4_000_000, low: 400_000 }

/** `quality` is `high` or `low`, which has no cast shadows or antialiasing. Else it is low only without a graphics card. */
export function createRenderer(canvas: HTMLCanvasElement, quality: string | null): WebGLRenderer {
  const isHigh = quality === 'high' || (quality !== 'low' && !drawsInSoftware())
  const renderer = new WebGLRenderer({ canvas, antialias: isHigh })
  renderer.shadowMap.enabled = isHigh
  const pixels = isHigh ? PIXELS.high : PIXELS.low
  renderer.setPixelRatio(Math.min(devicePixelRatio, Math.sqrt(pixels / (innerWidth * innerHeight))))
  return renderer
}

/** Antialiasing is fixed when a context is made, so this asks another. */
function drawsInSoftware(): boolean {
  const gl = document.createElement('canvas').getContext('webgl2')
  const info = gl?.getExtension('WEBGL_debug_renderer_info')
  return !!gl && !!info && SOFTWARE.test(String(gl.getParameter(info.UNMASKED_RENDERER_WEBGL)))
}
