import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join, resolve, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { Rolldown } from 'tsdown'
import ts from 'typescript'
import { describe, expect, it } from 'vitest'

/** What reads the editors' files. Only those who import `levels` pay for these. */
const FILE_LIBRARIES = ['@rgrove/parse-xml', 'encoding-sniffer', 'fflate', 'fzstd']

/** What each package stands on. It may import those, and all that they may. Other names than these keys are libraries. */
const STANDS_ON: Record<string, string[]> = {
  rules: ['gl-matrix', 'seedrandom'],
  core: ['rules', 'bitecs'],
  codec: [],
  teams: ['core'],
  interaction: ['core'],
  inventory: ['interaction'],
  combat: ['teams'],
  spawning: ['teams'],
  locks: ['inventory'],
  respawn: ['combat', 'spawning', 'inventory'],
  gameplay: ['respawn', 'locks'],
  economy: ['combat', 'inventory'],
  weapons: ['respawn'],
  match: ['respawn'],
  save: ['core', 'codec', 'crc-32'],
  net: ['core', 'codec'],
  testing: ['save', 'net'],
  levels: ['respawn', 'locks', ...FILE_LIBRARIES],
  react: ['match', 'respawn', 'dequal'],
  ui: ['gameplay', 'weapons', 'match', 'net'],
  adapters: ['net', 'locks'],
  cli: ['gameplay', 'levels'],
  arena: [
    'gameplay',
    'levels',
    'match',
    'weapons',
    'testing',
    'adapters',
    '@colyseus/core',
    '@colyseus/ws-transport',
    '@colyseus/redis-presence',
    '@colyseus/redis-driver',
    'colyseus.js',
    'three',
    'vite',
    'ui',
  ],
}

/** Each folder of `adapters` is an entry point of its own, and stands on a part of what the package does. */
const ADAPTERS: Record<string, string[]> = {
  colyseus: ['net'],
  rapier: ['locks'],
}

/** All that is not published, and the only packages that may import it. */
const PRIVATE = ['@bitplay/core/engine', '@bitplay/net/engine', '@bitplay/save/engine', '@bitplay/codec']
const ENGINE = ['save', 'net', 'testing']
/** A package with more files than this in one folder needs folders by noun. */
const FILES_IN_A_FOLDER = 18

/** The example game, which is not published. */
const EXAMPLE = 'arena'
/** The `bitplay` command, which is published but is no entry. Only it and the example may use Node. */
const COMMAND = 'cli'
const RULES_BYTES = 8000

interface Manifest {
  exports?: Record<string, string>
  dependencies?: Record<string, string>
  peerDependencies?: Record<string, string>
  peerDependenciesMeta?: Record<string, { optional: boolean }>
}

const root = fileURLToPath(new URL('../../..', import.meta.url))
const packages = Object.keys(STANDS_ON)
const published = packages.filter((name) => name !== EXAMPLE && name !== 'codec')
const entries = published
  .filter((name) => name !== COMMAND)
  .flatMap((name) => (name === 'adapters' ? Object.keys(ADAPTERS) : name))

const folderOf = (name: string) => join(root, 'packages', name)
const manifestIn = (folder: string) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest
const npmName = (name: string) => (name in STANDS_ON ? `@bitplay/${name}` : name)
const allowedFor = (name: string): string[] => (STANDS_ON[name] ?? []).flatMap((next) => [next, ...allowedFor(next)])
const publishedSpecifiers = [
  '@bitplay/core/plugin',
  ...entries.map((name) => (name in ADAPTERS ? `@bitplay/adapters/${name}` : `@bitplay/${name}`)),
]
const isRelative = (specifier: string) => specifier.startsWith('.')
const isNode = (specifier: string) => specifier.startsWith('node:')

/** `@bitplay/core/plugin` is in `@bitplay/core`, and `seedrandom/lib/alea.js` in `seedrandom`. */
const dependencyOf = (specifier: string) => specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/')

function sourcesOf(name: string, folder = '') {
  const source = join(folderOf(name), 'src', folder)
  return readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts') && !file.endsWith('.d.ts'))
    .map((file) => join(source, file))
}

/** The package's own files that a file still imports once its types are gone. */
function valueImportsOf(file: string) {
  const compilerOptions = { module: ts.ModuleKind.ESNext, verbatimModuleSyntax: true }
  const { outputText } = ts.transpileModule(readFileSync(file, 'utf8'), { compilerOptions })
  const specifiers = ts.preProcessFile(outputText).importedFiles.map(({ fileName }) => fileName)
  return specifiers.filter(isRelative).map((specifier) => resolve(dirname(file), specifier))
}

/** The files of one circle, or none. `path` has led to `files`. */
function findCircle(files: string[], path: string[] = [], cleared = new Set<string>()): string[] {
  for (const file of files.filter((one) => one.endsWith('.ts') && !cleared.has(one))) {
    if (path.includes(file)) return path.slice(path.indexOf(file))
    const circle = findCircle(valueImportsOf(file), [...path, file], cleared)
    if (circle.length > 0) return circle
    cleared.add(file)
  }
  return []
}

/** Every import in a package's source, with re-exports, dynamic imports and those of types. */
function importsOf(name: string, folder = '') {
  return sourcesOf(name, folder).flatMap((file) =>
    ts.preProcessFile(readFileSync(file, 'utf8')).importedFiles.map(({ fileName }) => ({ file, specifier: fileName })),
  )
}

/** One file with an entry point and all that it needs, minified. */
async function bundle(name: string, folder = '') {
  const { output } = await Rolldown.build({
    input: join(folderOf(name), 'src', folder, 'index.ts'),
    write: false,
    output: { minify: true },
  })
  return output[0]
}

describe.each(packages)('%s', (name) => {
  const imports = importsOf(name)
  const named = imports.filter(({ specifier }) => !isRelative(specifier))

  it('imports only what it stands on', () => {
    // The hooks' package has the name of the library that it is for.
    const allowed = [...allowedFor(name).map(npmName), ...(name === 'react' ? [name] : [])]
    const mayImport = (specifier: string) =>
      isNode(specifier) ? [EXAMPLE, COMMAND].includes(name) : allowed.includes(dependencyOf(specifier))
    expect(named.filter(({ specifier }) => !mayImport(specifier))).toEqual([])
  })

  it('imports only published entries, unless it is part of the engine', () => {
    const allowed = [...publishedSpecifiers, ...(ENGINE.includes(name) ? PRIVATE : [])]
    const ours = named.filter(({ specifier }) => specifier.startsWith('@bitplay/'))
    expect(ours.filter(({ specifier }) => !allowed.includes(specifier))).toEqual([])
  })

  it('has no circle of value imports', () => {
    expect(findCircle(sourcesOf(name))).toEqual([])
  })

  it('has no folder that is a heap', () => {
    const folders = sourcesOf(name).map(dirname)
    const sizeOf = (folder: string) => folders.filter((other) => other === folder).length
    expect([...new Set(folders)].filter((folder) => sizeOf(folder) > FILES_IN_A_FOLDER)).toEqual([])
  })

  it('reaches no other package by a path', () => {
    const leaving = imports.filter(
      ({ file, specifier }) =>
        isRelative(specifier) && !resolve(dirname(file), specifier).startsWith(folderOf(name) + sep),
    )
    expect(leaving).toEqual([])
  })

  it('lists exactly what it imports, besides optional peers', () => {
    const { dependencies, peerDependencies, peerDependenciesMeta = {} } = manifestIn(folderOf(name))
    const used = named.filter(({ specifier }) => !isNode(specifier)).map(({ specifier }) => dependencyOf(specifier))
    expect(new Set(Object.keys({ ...dependencies, ...peerDependencies }))).toEqual(
      new Set([...used, ...Object.keys(peerDependenciesMeta)]),
    )
  })

  it("uses the host's bitECS, never one of its own", () => {
    expect(manifestIn(folderOf(name)).dependencies ?? {}).not.toHaveProperty('bitecs')
  })
})

describe.each(Object.entries(ADAPTERS))('the adapter for %s', (engine, standsOn) => {
  it('imports only what it stands on', () => {
    const allowed = standsOn.flatMap((name) => [name, ...allowedFor(name)]).map(npmName)
    const mayImport = (specifier: string) =>
      /^\.\/|^\.\.\/[\w-]+\.ts$/.test(specifier) || allowed.includes(dependencyOf(specifier))
    // The files beside the adapters' folders are shared, so each adapter answers for them.
    const shared = importsOf('adapters').filter(({ file }) => dirname(file) === join(folderOf('adapters'), 'src'))
    const strays = importsOf('adapters', engine).filter(({ specifier }) => !mayImport(specifier))
    expect([...strays, ...shared.filter(({ specifier }) => !allowed.includes(dependencyOf(specifier)))]).toEqual([])
  })

  it('bundles for a browser, without its engine or anything of Node', async () => {
    const { moduleIds, imports } = await bundle('adapters', engine)
    expect(moduleIds.filter((id) => id.includes('node_modules') && id.includes(engine))).toEqual([])
    expect(imports).toEqual([])
  })
})

describe('the libraries that read level files', () => {
  it('bundle with levels, and need nothing of Node', async () => {
    const { moduleIds, imports, dynamicImports } = await bundle('levels')
    expect(
      FILE_LIBRARIES.filter((library) => !moduleIds.some((id) => id.replaceAll(sep, '/').includes(library))),
    ).toEqual([])
    expect([...imports, ...dynamicImports]).toEqual([])
  })

  it.each(entries.filter((name) => name !== 'levels'))('stay out of the bundle of %s', async (name) => {
    const { moduleIds, imports, dynamicImports } = await (name in ADAPTERS ? bundle('adapters', name) : bundle(name))
    const reached = [...moduleIds, ...imports, ...dynamicImports].map((id) => id.replaceAll(sep, '/'))
    expect(reached.filter((id) => FILE_LIBRARIES.some((library) => id.includes(library)))).toEqual([])
    expect(dynamicImports).toEqual([])
  })
})

describe('the rules, bundled with their dependencies', () => {
  it('hold no bitECS and need nothing else', async () => {
    const { moduleIds, imports } = await bundle('rules')
    expect(moduleIds.filter((id) => /node_modules[\\/]bitecs[\\/]/.test(id))).toEqual([])
    expect(imports).toEqual([])
  })

  it('are under 8 KB, minified and gzipped', async () => {
    expect(gzipSync((await bundle('rules')).code).length).toBeLessThan(RULES_BYTES)
  })
})

describe('the repository', () => {
  const manifest = manifestIn(root)

  it('has no package without a place in the table', () => {
    const found = readdirSync(join(root, 'packages')).filter((name) => existsSync(join(folderOf(name), 'package.json')))
    expect(found.sort()).toEqual(packages.toSorted())
  })

  it('publishes each adapter and each other package but the example under its name, and gameplay as the whole', () => {
    expect(manifest.exports).toEqual({
      '.': './dist/gameplay.js',
      ...Object.fromEntries(entries.map((name) => [`./${name}`, `./dist/${name}.js`])),
      './plugin': './dist/plugin.js',
      './package.json': './package.json',
    })
  })

  it("leaves the packages' optional peers optional", () => {
    const optional = published.map((name) => manifestIn(folderOf(name)).peerDependenciesMeta)
    expect(manifest.peerDependenciesMeta).toEqual(Object.assign({}, ...optional))
  })

  it('takes any version of an optional peer, since npm refuses to install beside one that is out of range', () => {
    const optional = Object.keys(manifest.peerDependenciesMeta ?? {})
    expect(optional.filter((name) => manifest.peerDependencies?.[name] !== '*')).toEqual([])
  })

  it.each(['dependencies', 'peerDependencies'] as const)("repeats the published packages' outside %s", (kind) => {
    const outside = published
      .flatMap((name) => Object.entries(manifestIn(folderOf(name))[kind] ?? {}))
      .filter(([dependency]) => !dependency.startsWith('@bitplay/'))
    const withRanges = (entries: [string, string][]) => new Set(entries.map((entry) => entry.join('@')))
    expect(withRanges(Object.entries(manifest[kind] ?? {}))).toEqual(withRanges(outside))
  })
})
