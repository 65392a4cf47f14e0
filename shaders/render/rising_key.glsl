// The greater the number, the greater its key. No number has the key 0.
uint rising_key(float number) {
    uint bits = floatBitsToUint(number);
    return bits >> 31 != 0u ? ~bits : bits | 0x80000000u;
}
