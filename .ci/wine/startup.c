/* The little of Microsoft's static C runtime that a Rust program or macro needs. The rest is in ucrtbase.dll. */
#include <windows.h>

/* Libraries for the linker to add: the C library, the system, some mathematics, and gcc's stack probe. */
__asm__(".section .drectve\n.ascii \" -defaultlib:ucrtbase -defaultlib:kernel32 -defaultlib:mingwex -defaultlib:gcc\"\n.text");

#ifdef PROGRAM

int main(int, char **);

/* Rust asks Windows for the arguments. */
void mainCRTStartup(void) { ExitProcess(main(0, NULL)); }

#else

BOOL WINAPI _DllMainCRTStartup(HANDLE library, DWORD reason, void *reserved) { return TRUE; }

__asm__(".globl __chkstk\n__chkstk: jmp ___chkstk_ms");
int _fltused;
void __mingw_raise_matherr(void) {}

/* A panic's type descriptor points here, and nothing follows the pointer. */
__asm__(".data\n.globl \"??_7type_info@@6B@\"\n\"??_7type_info@@6B@\": .quad 0\n.text");

/* The linker sorts sections by name, so these enclose all thread-local data and its destructors. */
__attribute__((section(".tls"))) char first_byte = 0;
__attribute__((section(".tls$ZZZ"))) char last_byte = 0;
__attribute__((section(".CRT$XLA"))) const PIMAGE_TLS_CALLBACK before_callbacks = NULL;
__attribute__((section(".CRT$XLZ"))) const PIMAGE_TLS_CALLBACK after_callbacks = NULL;
ULONG _tls_index;
const IMAGE_TLS_DIRECTORY _tls_used = {
    (ULONG_PTR)&first_byte, (ULONG_PTR)&last_byte, (ULONG_PTR)&_tls_index, (ULONG_PTR)(&before_callbacks + 1),
};

#endif
