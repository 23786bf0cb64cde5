// Pictures that are painted as the page loads.

import type { Level } from '@bitplay/levels'
import { CanvasTexture, LinearMipmapNearestFilter, MathUtils, RepeatWrapping, SRGBColorSpace } from 'three'

const PIXELS_PER_METRE = 64

/** `draw` works in metres. */
function paint(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: width * PIXELS_PER_METRE,
    height: height * PIXELS_PER_METRE,
  })
  const pen = canvas.getContext('2d', { willReadFrequently: true })!
  pen.scale(PIXELS_PER_METRE, PIXELS_PER_METRE)
  draw(pen)
  return Object.assign(new CanvasTexture(canvas), {
    colorSpace: SRGBColorSpace,
    minFilter: LinearMipmapNearestFilter,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
  })
}

function fill(pen: CanvasRenderingContext2D, style: string, x: number, y: number, width: number, height = width): void {
  pen.fillStyle = style
  pen.fillRect(x, y, width, height)
}

/** Paving, which darkens towards the foot of each wall. */
export function paintFloor({ bounds: { min, max }, walls, tileSize }: Level): CanvasTexture {
  const [width, height] = [0, 1].map((axis) => (max[axis] - min[axis]) / tileSize)
  return paint(width, height, (pen) => {
    fill(pen, '#3c4b56', 0, 0, width, height)
    for (let x = 0; x < width; x++) for (let y = 0; y < height; y++) paintSlab(pen, x, y)
    pen.beginPath()
    for (const { outline } of walls) {
      const corners = outline.map(([x, y]) => [(x - min[0]) / tileSize, (y - min[1]) / tileSize])
      corners.forEach(([x, y], index) => (index === 0 ? pen.moveTo(x, y) : pen.lineTo(x, y)))
    }
    Object.assign(pen, { fillStyle: '#000', shadowColor: '#060a18', shadowBlur: 0.6 * PIXELS_PER_METRE }).fill()
  })
}

function paintSlab(pen: CanvasRenderingContext2D, x: number, y: number): void {
  const chance = MathUtils.seededRandom
  fill(pen, `hsl(${200 + 10 * chance()} 19% ${37 + 4 * chance()}%)`, x + 0.02, y + 0.02, 0.96)
  fill(pen, '#ffffff10', x + 0.02, y + 0.02, 0.96, 0.03)
  for (let speck = 0; speck < 5; speck++)
    fill(pen, '#00000014', x + 0.9 * chance(), y + 0.9 * chance(), 0.08 * chance())
}

export function paintStone(): CanvasTexture {
  return paint(1, 1, (pen) => {
    fill(pen, '#9c8f7a', 0, 0, 1)
    fill(pen, '#e6dcc0', 0.02, 0.02, 0.96)
    fill(pen, '#d6caab', 0.07, 0.07, 0.86)
  })
}

export function paintCrate(): CanvasTexture {
  return paint(1, 1, (pen) => {
    fill(pen, '#4a3018', 0, 0, 1)
    fill(pen, '#c8914e', 0.03, 0.03, 0.94)
    fill(pen, '#5c3c1e', 0.14, 0.14, 0.72)
    for (let plank = 0; plank < 4; plank++) fill(pen, '#a8743c', 0.16, 0.16 + plank * 0.175, 0.68, 0.155)
    pen.translate(0.5, 0.5)
    pen.rotate(Math.PI / 4)
    fill(pen, '#c8914e', -0.55, -0.06, 1.1, 0.12)
  })
}

/** White, and clear at the edge. */
export function paintGlow(): CanvasTexture {
  return paint(1, 1, (pen) => {
    const gradient = pen.createRadialGradient(0.5, 0.5, 0, 0.5, 0.5, 0.5)
    for (const [at, colour] of [
      [0, '#fff'],
      [0.4, '#fff6'],
      [1, '#fff0'],
    ] as const)
      gradient.addColorStop(at, colour)
    Object.assign(pen, { fillStyle: gradient }).fillRect(0, 0, 1, 1)
  })
}
