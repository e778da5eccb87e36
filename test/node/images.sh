# Builds deploy/Dockerfile and a pause image into $DIR/images. No image is pulled: the bases are made of this
# machine's own Node. Runs as PID 1 of private mount and PID namespaces, so nothing outlives it.
set -euo pipefail
[ $$ = 1 ] || { echo 'Use npm run test:node.' >&2; exit 1; }
checkout=$PWD
mount -t tmpfs none /var/lib # buildah keeps a cache here, whatever its settings say
[ -d "$checkout" ] || { mkdir -p "$checkout"; mount --no-canonicalize --rbind . "$checkout"; } # if that hid it
cd "$DIR"
mkdir -p images tmp pause runtime/{etc,tmp,usr/local/bin,usr/local/lib} build/{etc,root,usr/local/bin,usr/local/lib/node_modules}
chmod 1777 runtime/tmp

export CONTAINERS_STORAGE_CONF=$DIR/storage.conf CONTAINERS_CONF=$DIR/containers.conf TMPDIR=$DIR/tmp
printf '[storage]\ndriver="overlay"\ngraphroot="%s/store"\nrunroot="%s/run"\n' "$DIR" "$DIR" >storage.conf
printf '[containers]\ndefault_ulimits=[]\ndefault_sysctls=[]\n' >containers.conf

node=$(realpath "$(command -v node)")
prefix=${node%/bin/node}

# add ROOT PROGRAM PATH: copies a program with its libraries. Those of a conda prefix are found beside it, in ../lib.
add() {
  install -D "$(realpath "$2")" "$1$3"
  for library in $(ldd "$2" | grep -o '/[^ ]*'); do
    case $library in
      "$prefix"/bin/../*) cp -L "$library" "$1/usr/local/lib/" ;;
      *) cp -L --parents "$library" "$1" ;;
    esac
  done
}

# image NAME BASE FOLDER [SETTINGS…]
image() {
  local container
  container=$(buildah from --pull-never "$2")
  buildah copy --quiet "$container" "$3" /
  buildah config --env PATH=/usr/local/bin:/usr/bin:/bin "${@:4}" "$container"
  buildah commit --quiet --rm "$container" "localhost/$1" >/dev/null
}

add runtime "$node" /usr/local/bin/node
image runtime-base scratch runtime

add build /bin/sh /bin/sh
for program in env sed dirname uname mkdir; do add build "$(type -P $program)" /usr/bin/$program; done
cp -r "$prefix/lib/node_modules/npm" build/usr/local/lib/node_modules/
ln -s ../lib/node_modules/npm/bin/npm-cli.js build/usr/local/bin/npm
# The build fetches its packages as this machine does.
cp "${NODE_EXTRA_CA_CERTS:-/etc/ssl/certs/ca-certificates.crt}" build/etc/ca.crt
image build-base localhost/runtime-base build --env HOME=/root --env NODE_EXTRA_CA_CERTS=/etc/ca.crt \
  --env npm_config_registry="$(npm config get registry --loglevel=error)" --env npm_config_fetch_retries=5 \
  --env npm_config_update_notifier=false

install "$(command -v catatonit)" pause/pause
image pause scratch pause --entrypoint '["/pause", "-P"]'

# With --layers, the second image reuses the stage that makes the bundles.
build() {
  buildah bud --pull-never --layers --isolation chroot --file "$checkout/deploy/Dockerfile" "$@" \
    --build-arg BUILD_IMAGE=localhost/build-base --build-arg RUNTIME_IMAGE=localhost/runtime-base "$checkout"
}
build --tag localhost/belay-examples
build --tag localhost/belay-config-sync --target config-sync

# Node says nothing when it cannot use its compile cache. The program itself ends at once, for want of settings.
cache=$(buildah run --isolation chroot --env NODE_DEBUG_NATIVE=COMPILE_CACHE \
  "$(buildah from --pull-never localhost/belay-config-sync)" node --max-semi-space-size=4 /app/config-sync.mjs 2>&1) || true
grep -q 'config-sync.mjs was accepted' <<<"$cache" || { echo "The compile cache is not used: $cache" >&2; exit 1; }

for name in pause belay-examples belay-config-sync; do
  buildah push --quiet "localhost/$name" "docker-archive:images/$name.tar:localhost/$name:test"
done
