import { writeFile } from 'node:fs/promises'
import type { LevelKind, OptionalKind } from '@bitplay/levels'
import type { Command } from '../command.ts'
import { parseFlags } from '../flags.ts'
import { describeLevel } from './describe.ts'
import { drawLevel } from './draw.ts'
import { readLevelFile, type ReadOptions } from './read.ts'
import { findSightLines } from './sight.ts'

/** `bitplay level`. */
export const level: Command = {
  help: [
    'bitplay level FILE [--svg [OUT.svg]] [--name LABEL=KIND]... [--find KINDS] [--level NAME] [--field YOURS=OURS]...',
    '  Prints what a level file holds, and its warnings.',
    '  --svg    Draws it from above, with the starts that see each other: into OUT.svg, or else to standard output.',
    '  --name   Says what a label of your own stands for, such as hero=start.',
    '  --find   Also looks for some of zone,chest,capturePoint,flag.',
    '  --level  Chooses a level of an LDtk project. Default: the first.',
    '  --field  Says what an LDtk field of your own stands for, such as lockedWith=key.',
  ],

  async run(args, { out, err }) {
    const { file, svg, picture, options } = parse(args)
    const { level, warnings } = await readLevelFile(file, options)
    const sightLines = findSightLines(level)
    const remarks = warnings.map((warning) => `warning: ${warning}`)
    if (svg && picture === undefined) {
      drawLevel(level, sightLines).forEach(out)
      return remarks.forEach(err)
    }
    if (picture !== undefined) await writeFile(picture, `${drawLevel(level, sightLines).join('\n')}\n`)
    describeLevel(level, sightLines).forEach(out)
    if (remarks.length > 0) ['', ...remarks].forEach(out)
  },
}

interface Arguments {
  readonly file: string
  readonly svg: boolean
  /** Where the drawing goes, if not to standard output. */
  readonly picture: string | undefined
  readonly options: ReadOptions
}

const OPTIONS = {
  svg: { type: 'boolean' },
  name: { type: 'string', multiple: true },
  find: { type: 'string', multiple: true },
  level: { type: 'string' },
  field: { type: 'string', multiple: true },
} as const

function parse(args: string[]): Arguments {
  const { values, positionals } = parseFlags('level', args, OPTIONS)
  const { svg = false, name = [], find = [], level, field } = values
  // Told by its ending, so that a second level is never written over.
  const picture = svg ? positionals.find((path) => /\.svg$/i.test(path)) : undefined
  const files = positionals.filter((path) => path !== picture)
  if (files.length !== 1) {
    throw new Error(
      `level takes one level file${svg ? ', and perhaps one that ends in .svg' : ''}, but got ${files.length}`,
    )
  }
  // The reader checks the kinds.
  const kinds = find.flatMap((list) => list.split(',')).map((kind) => kind.trim() as OptionalKind)
  const names = parsePairs(name, '--name takes LABEL=KIND, such as hero=start') as Record<string, LevelKind>
  const fields = field && parsePairs(field, '--field takes YOURS=OURS, such as lockedWith=key')
  if (level?.trim() === '') throw new Error('--level takes the name of a level')
  return { file: files[0], svg, picture, options: { names, find: kinds, level, fields } }
}

function parsePairs(pairs: string[], usage: string): Record<string, string> {
  return Object.fromEntries(
    pairs.map((pair) => {
      const [, key, value] = /^(.*\S.*)=\s*(\S.*)$/s.exec(pair) ?? []
      if (!key) throw new Error(`${usage}, but got "${pair}"`)
      return [key, value]
    }),
  )
}
