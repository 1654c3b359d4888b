export default {
  "rules.draughts.goal": "Zbij wszystkie bierki przeciwnika albo pozbaw go ruchu.",
  "rules.draughts.moving.title": "Ruchy",
  "rules.draughts.moving":
    "Gra toczy się na ciemnych polach. Pion idzie o jedno pole po skosie do przodu.\nPion, który kończy ruch w ostatnim rzędzie, zostaje damką. Damka chodzi po przekątnej o dowolną liczbę pól, w przód i w tył.",
  "rules.draughts.capturing.title": "Bicie",
  "rules.draughts.capturing":
    "Przeskocz bierkę przeciwnika, w przód lub w tył, na wolne pole za nią. Damka bije z daleka i staje na dowolnym wolnym polu dalej.\nBicie jest obowiązkowe i trwa, dopóki to możliwe. Zbite bierki zdejmuje się dopiero po ruchu i żadnej nie przeskakuje się dwa razy.",
  "rules.draughts.huffing.title": "Kara za pominięte bicie",
  "rules.draughts.huffing":
    "W odmianie klasycznej wolno pominąć albo przerwać bicie. Przeciwnik ma wtedy trzy odpowiedzi.\nZabranie: zdejmuje bierkę, która powinna była bić, i wykonuje ruch.\nŻądanie bicia: twój ruch zostaje cofnięty i musisz bić.\nGra dalej: wykonuje ruch, jakby nic się nie stało.",
  "rules.draughts.ending.title": "Koniec gry",
  "rules.draughts.ending":
    "Przegrywa ten, kto nie ma bierek albo ruchu.\nRemis następuje, gdy pozycja wystąpi trzeci raz, albo po 15 ruchach każdej strony samymi damkami bez bicia.",
  "rules.draughts.variant.classic": "To zasady opisane wyżej. Tylko tu wolno pominąć bicie.",
  "rules.draughts.variant.brazilian":
    "Pion, który tylko mija ostatni rząd, pozostaje pionem. Małe końcówki trzeba wygrać w ustalonej liczbie ruchów.",
  "rules.draughts.variant.russian": "Małe końcówki trzeba wygrać w ustalonej liczbie ruchów.",
  "rules.draughts.variant.pool":
    "Pion, który tylko mija ostatni rząd, pozostaje pionem. Trzy damki mają 13 ruchów na pokonanie jednej.",
  "rules.draughts.variant.english":
    "Zaczynają czarne, a promocja kończy ruch. Remis po 40 ruchach damkami każdej strony bez bicia.",
  "rules.draughts.variant.international":
    "Remis po 25 ruchach damkami każdej strony bez bicia. Przeciw samotnej damce trzy bierki mają 16 ruchów na wygraną, a mniej bierek 5.",
  "rules.morris.goal": "Ustawiaj trzy piony w linii i zabieraj po jednym, aż przeciwnikowi zostaną dwa.",
  "rules.morris.moving.title": "Stawianie i przesuwanie",
  "rules.morris.moving":
    "Zaczynają białe. Stawiacie na zmianę po dziewięć pionów na wolnych polach. Potem ruch to przesunięcie piona po linii na sąsiednie wolne pole.\nKto ma już tylko trzy piony, może skakać na dowolne wolne pole.",
  "rules.morris.mills.title": "Młynki",
  "rules.morris.mills":
    "Trzy twoje piony na jednej linii to młynek. Za każde zamknięcie młynka zabierasz pion przeciwnika.\nPion w młynku jest bezpieczny, chyba że wszystkie stoją w młynkach. Dwa młynki zamknięte naraz zabierają tylko jeden pion.",
  "rules.morris.coupled.title": "Młynek podwójny",
  "rules.morris.coupled":
    "Młynek wolno otwierać i zamykać dowolnie często. Najlepszy jest pion, który wychodząc z jednego młynka, zamyka drugi, bo bije w każdym ruchu. Obaj gracze dostają o tym wiadomość.",
  "rules.morris.ending.title": "Koniec gry",
  "rules.morris.ending":
    "Przegrywa ten, komu zostały dwa piony albo kto nie ma ruchu.\nRemis następuje, gdy pozycja wystąpi trzeci raz, albo po 50 ruchach każdej strony bez postawienia i zabrania piona.",
  "rules.morris.variant.classic": "To zasady opisane wyżej.",
  "rules.morris.variant.lasker": "W każdej turze wybierasz: stawiasz albo przesuwasz.",
  "rules.morris.variant.twelve": "Przekątne też tworzą młynki, a pełna plansza to remis.",
  "rules.xiangqi.goal":
    "Daj mata wrogiemu generałowi. Zaczynają czerwone, a bierki stoją na przecięciach linii.",
  "rules.xiangqi.palace.title": "Generał, doradcy i słonie",
  "rules.xiangqi.palace":
    "Generał idzie o jedno pole po linii, a doradca o jedno po skosie. Żaden nie opuszcza pałacu. Generałowie nie mogą stać naprzeciw siebie na otwartej linii.\nSłoń idzie dokładnie o dwa pola po skosie, przez wolne pole, i nie przekracza rzeki.",
  "rules.xiangqi.horse.title": "Koń, rydwan i żołnierz",
  "rules.xiangqi.horse":
    "Koń idzie o jedno pole prosto, a potem o jedno po skosie na zewnątrz. Nie skacze: bierka na pierwszym polu go blokuje.\nRydwan jedzie po linii na dowolną odległość.\nŻołnierz idzie do przodu, a za rzeką także w bok. Nie ma promocji.",
  "rules.xiangqi.cannon.title": "Armata",
  "rules.xiangqi.cannon":
    "Armata porusza się jak rydwan, ale bije tylko, przeskakując dokładnie jedną bierkę dowolnego koloru. Pozostałe bierki biją tak, jak chodzą.",
  "rules.xiangqi.ending.title": "Koniec gry",
  "rules.xiangqi.ending":
    "Nie wolno zostawić generała w szachu. Kto nie ma dozwolonego ruchu, przegrywa, także bez szacha.\nRemis następuje, gdy nikt nie ma bierki mogącej przejść rzekę, albo po około 50 ruchach każdej strony bez bicia.",
  "rules.xiangqi.repetition.title": "Powtórzenia",
  "rules.xiangqi.repetition":
    "Gdy pozycja wystąpi trzeci raz, obaj gracze dostają ostrzeżenie z informacją, kto musi zagrać inaczej. Czwarty raz kończy partię.\nPrzegrywa strona, która szachowała w każdym ruchu, a jeśli takiej nie ma, ta, która w każdym ruchu ścigała jedną bierkę. Gdy obie robiły to samo albo żadna, jest remis.",
  "rules.junqi.goal": "Zdobądź flagę wroga. Widzisz, gdzie stoją jego bierki, ale nie wiesz, czym są.",
  "rules.junqi.army.title": "Armia",
  "rules.junqi.army":
    "Każda strona ma 25 bierek: żołnierzy dziewięciu stopni, wymienionych tu od najsilniejszego, oraz bomby, miny i flagę.",
  "rules.junqi.setup.title": "Ustawienie",
  "rules.junqi.setup":
    "Wypełnij w tajemnicy swoją połowę, zostawiając pięć okrągłych obozów pustych.\nFlaga stoi w jednej z dwóch kwater głównych w ostatnim rzędzie. Miny stoją w dwóch ostatnich rzędach. Bomby nie mogą stać w pierwszym.",
  "rules.junqi.moving.title": "Ruchy",
  "rules.junqi.moving":
    "Zaczynają czerwone. Bierka idzie o jeden krok cienką drogą albo dowolnie daleko prostym, wolnym torem. Tylko saper może skręcać na torach.\nMiny i flaga się nie poruszają. Bierki w obozie nie można zaatakować.",
  "rules.junqi.fights.title": "Walki",
  "rules.junqi.fights":
    "Wejdź na bierkę wroga, aby ją zaatakować. Wygrywa wyższy stopień, a równe giną obie. Poznajesz wynik, ale nie stopień wroga.\nBomba niszczy wszystko, razem ze sobą. Saper rozbraja minę; każdy inny atakujący ginie razem z miną.",
  "rules.junqi.ending.title": "Koniec gry",
  "rules.junqi.ending":
    "Przegrywa ten, kto straci flagę albo nie ma ruchu. Po 35 ruchach każdej strony bez ataku jest remis.\nNa końcu obie armie zostają odsłonięte.",
  "rules.junqi.variant.classic": "To zasady opisane wyżej.",
  "rules.junqi.variant.chinese":
    "Minę usuwa tylko saper albo bomba, a bierka w kwaterze głównej już się nie rusza.",
};
