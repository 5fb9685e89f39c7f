typedef int lanes __attribute__((vector_size(16)));
static const lanes ramp = {1, 2, 3, 4};
lanes doubled = ramp * 2, negated = -ramp, mask = ramp > 2;
lanes variable = {1};
lanes unknown = variable + 1;
// ^ error at `variable`: initializer is not a constant, as it must be for a global or static object
