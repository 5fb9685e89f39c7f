// flags: -fplan9-extensions
typedef struct { int held; } Lock;
typedef struct { int size; Lock; } Buffer;
struct channel { char name; Buffer; };
void acquire(Lock *), inspect(const Lock *);
int send(struct channel *c, const struct channel *frozen) {
  acquire(c);
  inspect(frozen);
  Lock *lock = frozen; // warning: discarded 'const'
  return c->Lock.held + c->Buffer.size + c->held;
}
