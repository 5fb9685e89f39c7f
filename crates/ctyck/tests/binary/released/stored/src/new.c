typedef int metres;

int as_number(metres length) {
    return length + LENGTH;
}

#ifdef DEBUG
#warning debug
#endif
#if defined __clang__ && defined __arm__
#warning board
#endif
