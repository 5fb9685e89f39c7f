#define TYPE(e, t) _Static_assert(_Generic((e), t: 1, default: 0), #e)
typedef int int4 __attribute__((vector_size(16)));
typedef int int2 __attribute__((vector_size(8)));
typedef float float4 __attribute__((vector_size(16)));
float halff(float);
double half(double);
_Complex double chalf(_Complex double);
struct list { unsigned char count; int items[] __attribute__((counted_by(count))); };
struct plain { int count, items[]; };

void f(_Atomic short *counter, char **slot, int4 v, float4 x, struct list *list, struct plain *plain) {
    TYPE(__atomic_load_n(counter, __ATOMIC_RELAXED), short);
    TYPE(__atomic_fetch_add(slot, 1, __ATOMIC_RELAXED), char *);
    TYPE(__sync_bool_compare_and_swap(slot, 0, ""), _Bool);
    TYPE(__sync_val_compare_and_swap(slot, 0, ""), char *);
    TYPE(__builtin_tgmath(halff, half, chalf, 1.0f), float);
    TYPE(__builtin_tgmath(halff, half, chalf, 1), double);
    TYPE(__builtin_tgmath(halff, half, chalf, (_Complex double)1), _Complex double);
    TYPE(__builtin_shuffle(x, v), float4);
    TYPE(__builtin_shufflevector(v, v, 7, -1), int2);
    TYPE(__builtin_convertvector(v, float4), float4);
    TYPE(__builtin_counted_by_ref(list->items), unsigned char *);
    TYPE(__builtin_counted_by_ref(plain->items), void *);
    TYPE(__builtin_sqrtf128(1), _Float128);
}
