// flags: -Wall -Werror=unused-variable -Wno-error=implicit-int -Wno-parentheses
static count = 1; // warning at `count`: [-Wimplicit-int]
int f(int n)
{
    int spare; // error at `spare`: [-Werror=unused-variable]
    n + 1; // warning at `+`: [-Wunused-value]
    if (n = count)
        return 1;
    return 0;
}
