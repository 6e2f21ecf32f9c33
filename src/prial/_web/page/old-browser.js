// Not a module, and in old syntax, so that it runs where the rest of the page cannot.

if (!("HTMLDialogElement" in window && "structuredClone" in window)) document.documentElement.className = "too-old";
